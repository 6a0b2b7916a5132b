"""Pictures: cards and the table as SVG, graphs and charts with matplotlib."""
