"""Pictures and alt text: what one seat may see goes in, bytes come out. The only importer of Pillow."""
