"""Bytes in, arrays out: pictures, collections, tables, downloads and exports."""
