/* GTK 4.8 holds a widget that is hidden with the focus in it until the next frame, when it moves
 * the focus on. It leaks that widget, and so its document, if the focus is hidden again meanwhile.
 */
#pragma once

/* From now on, a widget gives up the focus as it goes out of sight. GTK still moves it on. */
void kr_release_hidden_focus(void);
