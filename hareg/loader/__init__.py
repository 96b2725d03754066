"""Files to records and back, and the download of public data."""
