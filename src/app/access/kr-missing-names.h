/* GTK 4.8 leaves expanders nameless, and the button that takes the focus in a drop-down. It
 * also leaves the underscore of a mnemonic in a button's name. */
#pragma once

/* From now on, each gets its name when it is shown. */
void kr_supply_missing_names(void);
