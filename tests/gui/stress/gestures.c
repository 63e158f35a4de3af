/* Uses whatever is in sight without knowing what it is for, so new controls are tried too. Input
 * arrives as the signals that GTK makes of events. */
#include "app/graph/kr-canvas-private.h"
#include "app/table/kr-table-canvas-private.h"
#include "stress.h"

static gboolean
opens_menu(GtkWidget *widget)
{
  GtkWidget *parent = gtk_widget_get_parent(widget);
  return GTK_IS_MENU_BUTTON(parent) || GTK_IS_DROP_DOWN(parent);
}

/* A user aims at what has been drawn. GTK 4.8 places an open menu afresh as each of its ancestors
 * moves, and warns if it is off the screen meanwhile. */
static gboolean
stays_after_a_frame(GtkWidget *widget)
{
  paint_windows();
  return gtk_widget_get_mapped(widget);
}

/* A menu cannot be placed by a button that has been scrolled out of the window. */
static gboolean
opens_menu_out_of_sight(GtkWidget *widget)
{
  GtkWidget *native = GTK_WIDGET(gtk_widget_get_native(widget));
  graphene_point_t corner;
  return opens_menu(widget) &&
         !(gtk_widget_compute_point(widget, native, graphene_point_zero(), &corner) &&
           gtk_widget_contains(native, corner.x, corner.y));
}

static gboolean
is_clickable(GtkWidget *widget)
{
  /* These lead out of the application, end it, or show only fixed text. */
  static const char *const unwanted[] = {"app.about", "app.help", "app.quit",
                                         "win.show-help-overlay", NULL};
  const char *action =
      GTK_IS_ACTIONABLE(widget) ? gtk_actionable_get_action_name(GTK_ACTIONABLE(widget)) : NULL;
  if (GTK_IS_LINK_BUTTON(widget) || (action != NULL && g_strv_contains(unwanted, action)) ||
      gtk_widget_get_ancestor(widget, GTK_TYPE_WINDOW_CONTROLS) != NULL ||
      opens_menu_out_of_sight(widget))
    return FALSE;
  return GTK_IS_ACTIONABLE(widget) || GTK_IS_EXPANDER(widget) || GTK_IS_TREE_EXPANDER(widget) ||
         GTK_IS_FLOW_BOX_CHILD(widget) || GTK_IS_SPIN_BUTTON(widget) || GTK_IS_LIST_VIEW(widget);
}

static guint
pick_position(gpointer model)
{
  const guint n_items = model != NULL ? g_list_model_get_n_items(model) : 0;
  return n_items > 0 ? roll(MIN(n_items, 12)) : GTK_INVALID_LIST_POSITION;
}

static void
click_list(GtkListView *list)
{
  g_autoptr(GtkSelectionModel) model = NULL;
  g_set_object(&model, gtk_list_view_get_model(list));
  const guint position = pick_position(model);
  if (position == GTK_INVALID_LIST_POSITION)
    return;
  gtk_selection_model_select_item(model, position, chance(70));
  if (gtk_list_view_get_single_click_activate(list) || chance(30))
    gtk_widget_activate_action(GTK_WIDGET(list), "list.activate-item", "u", position);
}

static void
click(GtkWidget *widget)
{
  if (gtk_widget_get_focus_on_click(widget))
    gtk_widget_grab_focus(widget);
  if (!gtk_widget_get_mapped(widget))
    return;
  if (GTK_IS_LIST_VIEW(widget))
    click_list(GTK_LIST_VIEW(widget));
  else if (GTK_IS_SPIN_BUTTON(widget))
    gtk_spin_button_spin(GTK_SPIN_BUTTON(widget),
                         chance(50) ? GTK_SPIN_STEP_FORWARD : GTK_SPIN_STEP_BACKWARD, 1);
  else if (GTK_IS_TREE_EXPANDER(widget))
    gtk_widget_activate_action(widget, "listitem.toggle-expand", NULL);
  else if (g_signal_lookup("clicked", G_OBJECT_TYPE(widget)) != 0)
    g_signal_emit_by_name(widget, "clicked");
  else
    gtk_widget_activate(widget);
}

static gboolean
is_ours_and_clickable(GtkWidget *widget)
{
  return g_str_has_prefix(G_OBJECT_TYPE_NAME(widget), "Kr") &&
         pick_widget(widget, GTK_TYPE_WIDGET, is_clickable) != NULL;
}

gboolean
move_click(const Seat *seat)
{
  /* A panel is chosen first, or those with many buttons would get nearly all the clicks. */
  GtkWidget *panel = pick_widget(seat->scope, GTK_TYPE_WIDGET, is_ours_and_clickable);
  g_autoptr(GtkWidget) widget = NULL;
  g_set_object(&widget, pick_widget(panel != NULL && chance(80) ? panel : seat->scope,
                                    GTK_TYPE_WIDGET, is_clickable));
  if (widget == NULL)
    return FALSE;
  note_widget("click", widget);
  if (!opens_menu(widget) || (stays_after_a_frame(widget) && is_clickable(widget)))
    click(widget);
  return TRUE;
}

static gboolean
takes_words(GtkWidget *text)
{
  return gtk_editable_get_editable(GTK_EDITABLE(text)) &&
         !GTK_IS_SPIN_BUTTON(gtk_widget_get_parent(text));
}

gboolean
move_type(const Seat *seat)
{
  g_autoptr(GtkWidget) text = NULL;
  g_set_object(&text, pick_widget(seat->scope, GTK_TYPE_TEXT, takes_words));
  if (text == NULL)
    return FALSE;
  g_autofree char *words = invent_words(seat->document);
  g_autofree char *verb = g_strdup_printf("type '%s' into", words);
  note_widget(verb, text);
  gtk_widget_grab_focus(text);
  gtk_editable_delete_text(GTK_EDITABLE(text), 0, -1);
  g_signal_emit_by_name(text, "insert-at-cursor", words);
  if (chance(70) && gtk_widget_get_mapped(text))
    g_signal_emit_by_name(text, "activate");
  return TRUE;
}

static KrPoint
pick_point(GtkWidget *widget)
{
  const KrScene *scene = KR_IS_CANVAS(widget) ? kr_canvas_scene(KR_CANVAS(widget)) : NULL;
  if (scene != NULL && scene->worlds->len > 0 && chance(70))
    return kr_camera_to_widget(kr_canvas_get_camera(KR_CANVAS(widget)), kr_widget_size(widget),
                               scene->positions[roll(scene->worlds->len)]);
  const guint x = roll(gtk_widget_get_width(widget) + 1);
  return (KrPoint){x, roll(gtk_widget_get_height(widget) + 1)};
}

static gboolean
follows_pointer(GtkWidget *widget)
{
  g_autoptr(GPtrArray) found = list_controllers(widget, GTK_TYPE_EVENT_CONTROLLER_MOTION);
  return found->len > 0 && !GTK_IS_TEXT(widget) && !GTK_IS_TEXT_VIEW(widget) &&
         !GTK_IS_SCROLLED_WINDOW(widget) && !GTK_IS_RANGE(widget) && !GTK_IS_SCROLLBAR(widget);
}

static GWeakRef hovered;
static KrPoint hovered_point;

static void
end_hover(void)
{
  g_autoptr(GtkEventController) old = g_weak_ref_get(&hovered);
  g_weak_ref_set(&hovered, NULL);
  if (old != NULL && gtk_event_controller_get_widget(old) != NULL)
    g_signal_emit_by_name(old, "leave");
}

/* A real pointer leaves a widget that shrinks from under it. */
static void
follow_layout(void)
{
  g_autoptr(GtkEventController) controller = g_weak_ref_get(&hovered);
  GtkWidget *widget = controller != NULL ? gtk_event_controller_get_widget(controller) : NULL;
  if (widget != NULL && !gtk_widget_contains(widget, hovered_point.x, hovered_point.y))
    end_hover();
}

gboolean
move_hover(const Seat *seat)
{
  end_hover();
  g_autoptr(GtkWidget) widget = NULL;
  g_set_object(&widget, pick_widget(seat->window, GTK_TYPE_WIDGET, follows_pointer));
  if (widget == NULL)
    return FALSE;
  g_autoptr(GPtrArray) controllers = list_controllers(widget, GTK_TYPE_EVENT_CONTROLLER_MOTION);
  GtkEventController *controller = pick(controllers);
  const KrPoint point = pick_point(widget);
  note_widget("point at", widget);
  g_weak_ref_set(&hovered, controller);
  hovered_point = point;
  g_signal_connect_object(gtk_widget_get_frame_clock(widget), "layout", follow_layout, controller,
                          G_CONNECT_AFTER);
  g_signal_emit_by_name(controller, "enter", point.x, point.y);
  g_signal_emit_by_name(controller, "motion", point.x, point.y);
  return TRUE;
}

gboolean
move_tab(const Seat *seat)
{
  const GtkDirectionType direction = chance(70) ? GTK_DIR_TAB_FORWARD : GTK_DIR_TAB_BACKWARD;
  journal_note("press Tab");
  for (guint n = 1 + roll(6); n > 0; n--)
    g_signal_emit_by_name(seat->window, "move-focus", direction);
  return TRUE;
}

static gboolean
is_picture(GtkWidget *widget)
{
  return KR_IS_CANVAS(widget) || KR_IS_TABLE_CANVAS(widget);
}

static gpointer
find_gesture(GtkWidget *widget, GType type, guint button)
{
  g_autoptr(GPtrArray) gestures = list_controllers(widget, type);
  for (guint i = 0; i < gestures->len; i++)
    if (gtk_gesture_single_get_button(gestures->pdata[i]) == button)
      return gestures->pdata[i];
  return NULL;
}

/* The other hand is free, and results come in, while the button is down. */
static void
interrupt_drag(const Seat *seat)
{
  static const MoveFunc moves[] = {move_go_to_step, move_undo, move_redo};
  if (chance(15) && seat->document != NULL)
    PICK(moves)(seat);
  if (chance(30))
    run_for(roll(20));
}

static void
drag(const Seat *seat, GtkWidget *picture, KrPoint from, KrPoint to)
{
  gpointer gesture = find_gesture(picture, GTK_TYPE_GESTURE_DRAG, GDK_BUTTON_PRIMARY);
  g_signal_emit_by_name(gesture, "drag-begin", from.x, from.y);
  for (int half = 1; half <= 2 && gtk_widget_get_mapped(picture); half++) {
    g_signal_emit_by_name(gesture, "drag-update", (to.x - from.x) * half / 2,
                          (to.y - from.y) * half / 2);
    interrupt_drag(seat);
  }
  if (gtk_widget_get_root(picture) != NULL)
    g_signal_emit_by_name(gesture, "drag-end", to.x - from.x, to.y - from.y);
}

gboolean
move_handle_picture(const Seat *seat)
{
  g_autoptr(GtkWidget) picture = NULL;
  g_set_object(&picture, pick_widget(seat->window, GTK_TYPE_WIDGET, is_picture));
  if (picture == NULL)
    return FALSE;
  const guint kind = roll(5);
  if (kind == 0 && !stays_after_a_frame(picture))
    return TRUE;
  const KrPoint from = pick_point(picture);
  note_widget(kind == 0 ? "right-click" : kind < 3 ? "click" : "drag in", picture);
  if (kind == 0)
    g_signal_emit_by_name(find_gesture(picture, GTK_TYPE_GESTURE_CLICK, GDK_BUTTON_SECONDARY),
                          "pressed", 1, from.x, from.y);
  else
    drag(seat, picture, from, kind < 3 ? from : pick_point(picture));
  return TRUE;
}

gboolean
move_press_key(const Seat *seat)
{
  static const guint keys[] = {GDK_KEY_Left,   GDK_KEY_Right, GDK_KEY_Up,     GDK_KEY_Down,
                               GDK_KEY_Home,   GDK_KEY_End,   GDK_KEY_space,  GDK_KEY_plus,
                               GDK_KEY_Return, GDK_KEY_a,     GDK_KEY_l,      GDK_KEY_n,
                               GDK_KEY_Delete, GDK_KEY_1,     GDK_KEY_Escape, GDK_KEY_BackSpace};
  static const GdkModifierType states[] = {0, 0, 0, GDK_SHIFT_MASK, GDK_CONTROL_MASK};
  g_autoptr(GtkWidget) picture = NULL;
  g_set_object(&picture, pick_widget(seat->window, GTK_TYPE_WIDGET, is_picture));
  if (picture == NULL)
    return FALSE;
  g_autoptr(GPtrArray) controllers = list_controllers(picture, GTK_TYPE_EVENT_CONTROLLER_KEY);
  const guint key = PICK(keys);
  const GdkModifierType state = PICK(states);
  g_autofree char *name = gtk_accelerator_name(key, state);
  gboolean is_handled = FALSE;
  note_widget(name, picture);
  if (key == GDK_KEY_Return && !stays_after_a_frame(picture))
    return TRUE;
  gtk_widget_grab_focus(picture);
  for (guint i = 0; i < controllers->len && !is_handled; i++)
    g_signal_emit_by_name(controllers->pdata[i], "key-pressed", key, 0, state, &is_handled);
  return TRUE;
}

gboolean
move_dismiss(const Seat *seat)
{
  journal_note("dismiss %s", G_OBJECT_TYPE_NAME(seat->scope));
  if (GTK_IS_POPOVER(seat->scope))
    gtk_popover_popdown(GTK_POPOVER(seat->scope));
  else
    gtk_window_close(GTK_WINDOW(seat->window));
  return TRUE;
}
