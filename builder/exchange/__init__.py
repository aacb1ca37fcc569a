"""Other people's formats, and the list code. One module for each."""
