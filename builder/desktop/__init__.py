"""What a computer with Python gives Muster: Pango, Pillow, zxing-cpp, PDFium and a server."""
