/* Where the language runs from right to left, keeps formulas, source and pictures as they are. */
#pragma once

/* Call once, when GTK has started. It does nothing for other languages. */
void kr_direction_protect_notation(void);
