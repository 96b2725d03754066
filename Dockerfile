FROM python:3.12-slim

COPY . /source
RUN pip install --no-cache-dir /source \
    && rm -rf /source \
    && useradd --create-home hareg \
    && install -d -o hareg /data /cache

USER hareg
ENV HAREG_HOME=/data HAREG_CACHE=/cache NUMBA_CACHE_DIR=/cache/numba
VOLUME ["/data", "/cache"]
EXPOSE 8000

# The first start downloads and loads English WordNet.
HEALTHCHECK --interval=15s --start-period=15m \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/api/health')"]
CMD ["hareg", "serve", "--host", "0.0.0.0"]
