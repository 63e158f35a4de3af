#include "app/kr-side-panel.h"

#include "app/kr-details-panel.h"
#include "app/kr-search-panel.h"
#include "app/kr-widgets.h"

struct _KrSidePanel {
  AdwBin parent_instance;
  AdwViewStack *pages;
  KrDetailsPanel *details_panel;
  KrSearchPanel *search_panel;
};

G_DEFINE_FINAL_TYPE(KrSidePanel, kr_side_panel, ADW_TYPE_BIN)

static void
show_page(GSimpleAction *action, GVariant *name, gpointer data)
{
  KrSidePanel *self = data;
  gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
  adw_view_stack_set_visible_child_name(self->pages, g_variant_get_string(name, NULL));
  kr_view_stack_focus(self->pages);
}

static void
kr_side_panel_class_init(KrSidePanelClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  g_type_ensure(KR_TYPE_DETAILS_PANEL);
  g_type_ensure(KR_TYPE_SEARCH_PANEL);
  gtk_widget_class_set_template_from_resource(widget_class, KR_TEMPLATE("kr-side-panel"));
  gtk_widget_class_bind_template_child(widget_class, KrSidePanel, pages);
  gtk_widget_class_bind_template_child(widget_class, KrSidePanel, details_panel);
  gtk_widget_class_bind_template_child(widget_class, KrSidePanel, search_panel);
}

static void
kr_side_panel_init(KrSidePanel *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}

void
kr_side_panel_set_document(KrSidePanel *self, KrDocument *document, KrBusyBar *busy_bar,
                           GSimpleActionGroup *actions)
{
  static const GActionEntry entries[] = {
      {.name = "page", .activate = show_page, .parameter_type = "s"}};
  g_autoptr(GPropertyAction) visibility = g_property_action_new("details", self, "visible");
  g_action_map_add_action(G_ACTION_MAP(actions), G_ACTION(visibility));
  g_action_map_add_action_entries(G_ACTION_MAP(actions), entries, G_N_ELEMENTS(entries), self);
  kr_details_panel_set_document(self->details_panel, document);
  kr_search_panel_set_document(self->search_panel, document, busy_bar);
}
