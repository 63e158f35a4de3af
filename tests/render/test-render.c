/* `kripke render`, judged by the programs that would read its files. */
#include <gio/gio.h>

#define AWKWARD                                                                                    \
  "agents Änne, b\nvar p, q\nÄnne sees p\nb sees q\nlabel \"<b>&{p}%s\\\"{q}\\\\ "               \
  "世界\"\nannounce p \"<i> & \\\"so\\\"\"\n"

static const char *kripke;

/* Runs a shell command, in which $0 is the program, in a new folder. Returns all that it wrote. */
static char *
run(const char *command, int expected_status)
{
  g_autofree char *script =
      g_strdup_printf("d=$(mktemp -d); trap 'rm -r \"$d\"' EXIT; cd \"$d\"; %s", command);
  g_autoptr(GError) error = NULL;
  g_autoptr(GSubprocess) process =
      g_subprocess_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                           G_SUBPROCESS_FLAGS_STDERR_MERGE,
                       &error, "sh", "-ec", script, kripke, NULL);
  g_assert_no_error(error);
  char *output = NULL;
  g_subprocess_communicate_utf8(process, strstr(command, " - ") != NULL ? AWKWARD : NULL, NULL,
                                &output, NULL, &error);
  g_assert_no_error(error);
  g_test_message("%s", output);
  g_assert_cmpint(g_subprocess_get_exit_status(process), ==, expected_status);
  return output;
}

static void
assert_prints(const char *command, int status, const char *pattern)
{
  g_autofree char *output = run(command, status);
  g_assert_true(g_pattern_match_simple(pattern, output));
}

static void
test_svg(void)
{
  assert_prints("\"$0\" render - -o a.svg; xmllint --xpath 'local-name(/*)' a.svg", 0,
                "a.svg\nsvg*");
}

static void
test_text_stays_text(void)
{
  assert_prints("\"$0\" render - -o a.pdf --step 1; pdftotext -raw a.pdf /dev/stdout", 0,
                "*Änne*<b>&true%s\"false\\*<i> & \"so\"*2 worlds*");
}

static void
test_a_page_for_each_step(void)
{
  assert_prints("\"$0\" render cheryl -o a.pdf --all-steps; pdfinfo a.pdf", 0,
                "*Pages:           4\n*");
  assert_prints("\"$0\" render cheryl -o a.pdf --all-steps; pdftotext -raw -f 4 a.pdf /dev/stdout "
                "| grep -cE 'May|July|August'",
                0, "a.pdf\n1\n");
}

static void
test_steps_share_a_frame(void)
{
  assert_prints("\"$0\" render hexa -o h.png --all-steps; identify -format '%m %wx%h\\n' *.png | "
                "uniq | wc -l",
                0, "h-0.png\n*h-5.png\n1\n");
}

static void
test_refusals(void)
{
  assert_prints("\"$0\" render cheryl -o a.gif", 2, "*.svg, .png or .pdf*");
  assert_prints("\"$0\" render cheryl -o a.svg --step 4", 2, "*steps 0 to 3*");
  assert_prints("\"$0\" render cheryl -o missing/a.svg", 2, "*error*missing/a.svg*");
  assert_prints("\"$0\" render muddy-children -D n=15 -o a.svg", 3, "*32768 worlds*");
  assert_prints("KRIPKE_LAYOUT_HELPER=false \"$0\" render hexa -o a.svg", 0,
                "*warning*simpler layout*a.svg\n");
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_autofree char *program = g_canonicalize_filename(argv[1], NULL);
  kripke = program;
  g_test_add_func("/render/svg", test_svg);
  g_test_add_func("/render/text-stays-text", test_text_stays_text);
  g_test_add_func("/render/a-page-for-each-step", test_a_page_for_each_step);
  g_test_add_func("/render/steps-share-a-frame", test_steps_share_a_frame);
  g_test_add_func("/render/refusals", test_refusals);
  return g_test_run();
}
