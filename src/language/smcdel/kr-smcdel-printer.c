/* Made-up names hold an underscore, which no name in an SMCDEL file does. */
#include "language/smcdel/kr-smcdel-printer.h"

#include <string.h>

#define LEAST_NAMED_SIZE 16
#define WRAP_COLUMN 76
#define MOST_NESTED_GUARDS 24

struct KrSmcdelPrinter {
  KrFormPool *pool;
  const char *prefix; /* of variables */
  GPtrArray *agents;
  GHashTable *n_uses;
  GHashTable *names; /* formula to number, once it is defined */
  gboolean has_one_if;
  guint n_binders;
  GString *definitions;
};

static void print(KrSmcdelPrinter *self, const KrForm *form, KrLevel level, GString *text);

static gboolean
looks_like_variable(const char *name)
{
  return name[0] == 'p' && name[1] != '\0' && name[1 + strspn(name + 1, "0123456789")] == '\0';
}

KrSmcdelPrinter *
kr_smcdel_printer_new(const KrSmcdelFile *file)
{
  KrSmcdelPrinter *self = g_new(KrSmcdelPrinter, 1);
  *self = (KrSmcdelPrinter){.pool = file->pool,
                            .prefix = "p",
                            .agents = g_ptr_array_new_with_free_func(g_free),
                            .n_uses = g_hash_table_new(NULL, NULL),
                            .names = g_hash_table_new(NULL, NULL)};
  for (guint i = 0; i < file->agents->len; i++) {
    const char *name = g_array_index(file->agents, KrSmcdelAgent, i).name;
    const gboolean is_free = kr_is_plain_name(name) && g_ascii_strcasecmp(name, "to") != 0;
    g_ptr_array_add(self->agents, g_strconcat(name, is_free ? "" : "_", NULL));
    if (looks_like_variable(name))
      self->prefix = "p_";
  }
  return self;
}

void
kr_smcdel_printer_free(KrSmcdelPrinter *self)
{
  g_ptr_array_unref(self->agents);
  g_hash_table_unref(self->n_uses);
  g_hash_table_unref(self->names);
  g_free(self);
}

static gboolean
is_quantifier(const KrForm *form)
{
  return form->kind == KR_FORM_FORALL || form->kind == KR_FORM_EXISTS;
}

/* An announcement to a group that also claims its formula: "f -> …" or "f & …". */
static gboolean
is_guarded(const KrForm *announcement)
{
  return announcement->n_args > 1 && !(announcement->value & KR_ANNOUNCEMENT_WHETHER);
}

static guint
count_of(GHashTable *table, const KrForm *form)
{
  return GPOINTER_TO_UINT(g_hash_table_lookup(table, form));
}

void
kr_smcdel_printer_count_use(KrSmcdelPrinter *self, const KrForm *form)
{
  if (form->size < LEAST_NAMED_SIZE)
    return;
  const guint n_uses = count_of(self->n_uses, form);
  g_hash_table_insert(self->n_uses, (gpointer)form, GUINT_TO_POINTER(n_uses + 1));
  const gboolean is_announcement = form->kind == KR_FORM_ANNOUNCEMENT;
  if ((n_uses > 0 && !is_announcement) || is_quantifier(form))
    return;
  for (guint i = 0; i < form->n_args; i++)
    kr_smcdel_printer_count_use(self, form->args[i]);
  if (is_announcement
          ? is_guarded(form)
          : (form->kind == KR_FORM_COMMON || form->kind == KR_FORM_DISTRIBUTED) && form->value)
    kr_smcdel_printer_count_use(self, form->args[0]);
}

void
kr_smcdel_print_variable(const KrSmcdelPrinter *self, gint64 number, GString *text)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  /* By hand, since a law may have a hundred thousand of these. */
  char *first = digits + sizeof digits;
  do
    *--first = (char)('0' + number % 10);
  while ((number /= 10) > 0);
  g_string_append_len(g_string_append(text, self->prefix), first, digits + sizeof digits - first);
}

const char *
kr_smcdel_agent_name(const KrSmcdelPrinter *self, guint index)
{
  return self->agents->pdata[index];
}

static gboolean
is_line_full(const GString *text)
{
  return text->len >= WRAP_COLUMN &&
         memchr(text->str + text->len - WRAP_COLUMN, '\n', WRAP_COLUMN) == NULL;
}

void
kr_smcdel_print_separator(const char *sign, GString *text)
{
  g_string_append(text, sign);
  g_string_append(text, is_line_full(text) ? "\n    " : " ");
}

/* The agents that follow the first argument. */
static void
print_group(const KrSmcdelPrinter *self, const KrForm *form, GString *text)
{
  g_string_append_c(text, '{');
  for (guint i = 1; i < form->n_args; i++) {
    if (i > 1)
      kr_smcdel_print_separator(",", text);
    g_string_append(text, self->agents->pdata[form->args[i]->value]);
  }
  g_string_append_c(text, '}');
}

static void
print_joined(KrSmcdelPrinter *self, const KrForm *form, const char *sign, KrLevel level,
             GString *text)
{
  for (guint i = 0; i < form->n_args; i++) {
    const KrForm *arg = form->args[i];
    const gboolean is_link = arg->kind == KR_FORM_LINK;
    if (form->kind == KR_FORM_XOR ? i > 0 : is_link && arg->value == KR_FORM_XOR)
      g_string_append(text, " xor ");
    else if (i > 0)
      kr_smcdel_print_separator(sign, text);
    print(self, is_link ? arg->args[0] : arg, level, text);
  }
}

static void
print_one_of(KrSmcdelPrinter *self, const KrForm *form, GString *text)
{
  if (!self->has_one_if)
    g_string_append(self->definitions, "let one_if(f) = if f then 1 else 0\n");
  self->has_one_if = TRUE;
  g_string_append_c(text, '(');
  for (guint i = 0; i < form->n_args; i++) {
    if (i > 0)
      kr_smcdel_print_separator(" +", text);
    print(self, form->args[i], KR_LEVEL_NONE, g_string_append(text, "one_if("));
    g_string_append_c(text, ')');
  }
  g_string_append(text, " = 1)");
}

/* The bound name shadows the variable, so nothing under it can be named outside. */
static void
print_quantifier(KrSmcdelPrinter *self, const KrForm *form, GString *text)
{
  kr_smcdel_print_variable(
      self, form->value,
      g_string_append(text, form->kind == KR_FORM_FORALL ? "forall " : "exists "));
  self->n_binders++;
  print(self, form->args[0], KR_LEVEL_NONE, g_string_append(text, " in {false, true}: "));
  self->n_binders--;
}

static void
print_group_knowledge(KrSmcdelPrinter *self, const KrForm *form, GString *text)
{
  for (int is_negated = 0; is_negated <= form->value; is_negated++) {
    if (is_negated)
      kr_smcdel_print_separator(" |", text);
    print_group(self, form, g_string_append(text, form->kind == KR_FORM_COMMON ? "C_" : "D_"));
    print(self, form->args[0], KR_LEVEL_OPERAND, g_string_append(text, is_negated ? " ~" : " "));
  }
}

static gboolean
is_reveal(const KrForm *announcement)
{
  return announcement->n_args > 1 || (announcement->value & KR_ANNOUNCEMENT_WHETHER);
}

static void
print_reveal(KrSmcdelPrinter *self, const KrForm *announcement, GString *text)
{
  print(self, announcement->args[0], KR_LEVEL_NONE, g_string_append(text, "reveal "));
  if (announcement->n_args > 1)
    print_group(self, announcement, g_string_append(text, " to "));
}

static void
print_bracket(KrSmcdelPrinter *self, const KrForm *announcement, GString *text)
{
  const gboolean is_diamond =
      !is_reveal(announcement) && (announcement->value & KR_ANNOUNCEMENT_DIAMOND);
  g_string_append(text, is_diamond ? "<" : "[");
  if (is_line_full(text))
    g_string_append(text, is_diamond ? "" : "\n    ");
  if (is_reveal(announcement))
    print_reveal(self, announcement, text);
  else
    print(self, announcement->args[0], is_diamond ? KR_LEVEL_OPERAND : KR_LEVEL_NONE, text);
  g_string_append(text, is_diamond ? "> " : "] ");
}

static void
print_guarded_run(KrSmcdelPrinter *self, const KrForm *const *run, guint n, const KrForm *body,
                  GString *text)
{
  guint n_open = 0;
  for (guint i = 0; i < n; i++) {
    if (is_guarded(run[i])) {
      print(self, run[i]->args[0], KR_LEVEL_OPERAND, g_string_append_c(text, '('));
      kr_smcdel_print_separator(run[i]->value & KR_ANNOUNCEMENT_DIAMOND ? " &" : " ->", text);
      n_open++;
    }
    print_bracket(self, run[i], text);
  }
  print(self, body, KR_LEVEL_OPERAND, text);
  while (n_open-- > 0)
    g_string_append_c(text, ')');
}

/* Each guard is a level of nesting, so a long run goes by stretches: one is settled by its guards,
 * or else passes them all and leaves the matter to what follows. */
static void
print_after(KrSmcdelPrinter *self, const KrForm *form, GString *text)
{
  const guint n = form->n_args - 1;
  guint first = 0;
  guint n_stretches = 0;
  for (guint i = 0, n_guards = 0; i < n; i++) {
    if (!is_guarded(form->args[i]) || ++n_guards <= MOST_NESTED_GUARDS)
      continue;
    g_string_append_c(text, '(');
    for (int truth = FALSE; truth <= TRUE; truth++) {
      print_guarded_run(self, form->args + first, i - first, kr_form_constant(self->pool, truth),
                        text);
      kr_smcdel_print_separator(truth ? " &" : " |", text);
    }
    for (; first < i; first++)
      print_bracket(self, form->args[first], text);
    n_guards = 1;
    n_stretches++;
  }
  print_guarded_run(self, form->args + first, n - first, form->args[n], text);
  while (n_stretches-- > 0)
    g_string_append_c(text, ')');
}

static KrLevel
level_of(const KrForm *form)
{
  switch (form->kind) {
  case KR_FORM_FORALL:
  case KR_FORM_EXISTS:
    return KR_LEVEL_NONE;
  case KR_FORM_IFF:
    return KR_LEVEL_IFF;
  case KR_FORM_IMPLIES:
    return KR_LEVEL_IMPLIES;
  case KR_FORM_OR:
  case KR_FORM_XOR:
  case KR_FORM_CHAIN:
    return KR_LEVEL_OR;
  case KR_FORM_AND:
    return KR_LEVEL_AND;
  case KR_FORM_COMMON:
  case KR_FORM_DISTRIBUTED:
    return form->value ? KR_LEVEL_OR : KR_LEVEL_OPERAND;
  default:
    return KR_LEVEL_OPERAND;
  }
}

static void
print_in_full(KrSmcdelPrinter *self, const KrForm *form, GString *text)
{
  switch (form->kind) {
  case KR_FORM_CONSTANT:
    g_string_append(text, form->value ? "true" : "false");
    break;
  case KR_FORM_VARIABLE:
    kr_smcdel_print_variable(self, form->value, text);
    break;
  case KR_FORM_NOT:
    print(self, form->args[0], KR_LEVEL_OPERAND, g_string_append_c(text, '~'));
    break;
  case KR_FORM_AND:
    print_joined(self, form, " &", KR_LEVEL_OPERAND, text);
    break;
  case KR_FORM_IMPLIES:
  case KR_FORM_IFF:
    print_joined(self, form, form->kind == KR_FORM_IFF ? " <->" : " ->", KR_LEVEL_OR, text);
    break;
  case KR_FORM_ONE_OF:
    print_one_of(self, form, text);
    break;
  case KR_FORM_FORALL:
  case KR_FORM_EXISTS:
    print_quantifier(self, form, text);
    break;
  case KR_FORM_KNOWS:
    g_string_append(text, form->value ? "Kw_" : "K_");
    g_string_append(text, self->agents->pdata[form->args[1]->value]);
    print(self, form->args[0], KR_LEVEL_OPERAND, g_string_append_c(text, ' '));
    break;
  case KR_FORM_COMMON:
  case KR_FORM_DISTRIBUTED:
    print_group_knowledge(self, form, text);
    break;
  case KR_FORM_AFTER:
    print_after(self, form, text);
    break;
  default:
    print_joined(self, form, " |", KR_LEVEL_OPERAND, text);
  }
}

static guint
define(KrSmcdelPrinter *self, const KrForm *form)
{
  if (g_hash_table_contains(self->names, form))
    return count_of(self->names, form);
  g_autoptr(GString) text = g_string_new(NULL);
  print_in_full(self, form, text);
  const guint number = g_hash_table_size(self->names) + 1;
  g_hash_table_insert(self->names, (gpointer)form, GUINT_TO_POINTER(number));
  g_string_append_printf(self->definitions, "let part_%u = %s\n", number, text->str);
  return number;
}

/* In parentheses if it binds more loosely than @level. */
static void
print(KrSmcdelPrinter *self, const KrForm *form, KrLevel level, GString *text)
{
  if (self->n_binders == 0 && form->size >= LEAST_NAMED_SIZE && count_of(self->n_uses, form) > 1) {
    g_string_append_printf(text, "part_%u", define(self, form));
  } else if (level_of(form) < level) {
    print_in_full(self, form, g_string_append_c(text, '('));
    g_string_append_c(text, ')');
  } else {
    print_in_full(self, form, text);
  }
}

void
kr_smcdel_print(KrSmcdelPrinter *self, const KrForm *form, GString *text, GString *definitions)
{
  self->definitions = definitions;
  print(self, form, KR_LEVEL_NONE, text);
}

void
kr_smcdel_print_step(KrSmcdelPrinter *self, const KrForm *announcement, GString *text,
                     GString *definitions)
{
  self->definitions = definitions;
  if (is_reveal(announcement))
    print_reveal(self, announcement, text);
  else
    print(self, announcement->args[0], KR_LEVEL_NONE, g_string_append(text, "announce "));
}
