"""Pictures: cards, the table and prose as HTML, and graphs and charts with matplotlib."""
