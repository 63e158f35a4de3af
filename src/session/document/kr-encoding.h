/* Writes an edited text the way that its file was written. */
#pragma once

#include "language/kr-source.h"

/* The bytes of @edited with the encoding, byte-order mark and line ends of @original, whose
 * untouched lines stay byte for byte. In UTF-8 if that encoding cannot hold the text. */
GBytes *kr_encode_like(const KrSource *edited, const KrSource *original);
