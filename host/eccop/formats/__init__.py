"""The files that users exchange with OpenSSL, NIST and firmware."""
