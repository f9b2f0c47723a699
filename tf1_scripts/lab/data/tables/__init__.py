"""Tables, from the bytes of a CSV file or a workbook to a label and features."""
