"""What libraries import only when a client is under way. The fork server shares these too."""

import concurrent.futures.thread  # noqa: F401
import encodings.idna  # noqa: F401

import segno  # noqa: F401
import textual.scrollbar  # noqa: F401
