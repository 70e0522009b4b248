"""Score sheets in files: CSV and workbooks, as people keep them."""
