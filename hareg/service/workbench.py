"""The workbench's pages and static files."""

from fastapi import FastAPI


def mount(app: FastAPI) -> None:
    pass
