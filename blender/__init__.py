"""Makes this folder an extension for Blender 4.2 and later."""

from .fitgate_check import register, unregister

__all__ = ["register", "unregister"]
