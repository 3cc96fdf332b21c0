"""Where are the faces in a photo?"""
