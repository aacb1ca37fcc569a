"""Turns a spreadsheet into a list: its headings, then its columns, then each row and its count."""
