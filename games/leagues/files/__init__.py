"""Reading the spreadsheets that organisers upload. Nothing here touches the database."""
