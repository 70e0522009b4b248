"""The rules of thumb that the compiled playouts follow."""
