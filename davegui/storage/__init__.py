"""Reading and writing files: characters, Settings and Tables as JSON, and everything in the app's data folder."""
