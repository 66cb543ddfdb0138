"""Proxies and certificates, on loopback."""
