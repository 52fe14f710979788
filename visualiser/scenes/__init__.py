"""The Scene: everything that decides a run and its picture. Nothing here imports Qt."""
