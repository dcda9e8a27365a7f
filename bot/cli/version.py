"""This release's number. Hosts that install only `requirements.txt` have no package metadata to ask."""

VERSION = "0.2.0"
