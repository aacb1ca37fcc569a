"""What a computer with Python gives Muster: Pango, libvips, zxing-cpp, PDFium and a server."""
