"""Reports: HTML, Markdown and a workbook."""
