/* Steps put together by clicking, and actions that are too large. */
#include "session/document/kr-story-edit.h"
#include "session/kr-effect.h"
#include "session/updates/kr-oversize.h"
#include "session/updates/kr-request.h"

#define CARDS                                                                                      \
  "agents a, b, c\nvar hand in subsets(0..2, 2)\nvar p\na sees hand, p\nactual hand = {0, 2} & "   \
  "p\n"
/* 12 worlds, of which 3 are reachable. */
#define GROWING                                                                                    \
  "agents a\nvar x in 0..11\na sees x / 3\nactual x = 0\naction copy(n) {\n  for i in 1..n: "      \
  "event e[i]: true\n}\n"
#define SMALL_LIMIT 40

static KrStory *
run(const char *text, KrWatch *watch)
{
  g_autoptr(KrSource) source = kr_source_new_from_text("test", text);
  g_autoptr(GPtrArray) problems = kr_error_list_new();
  g_autoptr(KrProgram) program = kr_program_new(source, NULL, watch, problems);
  if (program == NULL)
    g_error("%s in:\n%s", ((GError *)problems->pdata[0])->message, text);
  return kr_story_run(program, KR_WHOLE_STORY, watch);
}

static void
assert_list(GStrv taken, const char *expected)
{
  g_auto(GStrv) list = taken;
  g_autofree char *joined = g_strjoinv("; ", list);
  g_assert_cmpstr(joined, ==, expected);
}

static void
test_choices(void)
{
  KrWatch watch = kr_watch_make(NULL);
  g_autoptr(KrStory) story =
      run(CARDS "action one { event e: p }\naction two(n) { event f[n]: p }\naction three(n) { "
                "event g: p }\nfor i in 1..2: do two(i)\n",
          &watch);
  const KrStep *start = story->steps->pdata[0];
  assert_list(kr_request_list_subjects(&(KrRequest){.kind = KR_REQUEST_WHISPER}, start, &watch),
              "hand = {0, 2}; p");
  assert_list(kr_request_list_subjects(&(KrRequest){.kind = KR_REQUEST_LIE}, start, &watch),
              "hand != {0, 2}; ~p");
  assert_list(kr_request_list_subjects(&(KrRequest){.kind = KR_REQUEST_DO}, start, NULL),
              "one; two(1); two(2); three()");
  assert_list(kr_request_list_variants(&(KrRequest){.kind = KR_REQUEST_SHOW, .subject = "hand"},
                                       start, &watch),
              "0; 2; ");
  assert_list(kr_request_list_variants(&(KrRequest){.kind = KR_REQUEST_DO, .subject = "two(5)"},
                                       start, &watch),
              "; f[5]");
}

static void
test_named_formulas_are_not_shown(void)
{
  KrWatch watch = kr_watch_make(NULL);
  g_autoptr(KrStory) story = run(CARDS "let aware = K_b p\nlet rest = hand - {0}\n", &watch);
  assert_list(kr_request_list_subjects(&(KrRequest){.kind = KR_REQUEST_SHOW}, story->last, &watch),
              "hand; p; rest");
  assert_list(kr_request_list_subjects(&(KrRequest){.kind = KR_REQUEST_PEEK}, story->last, &watch),
              "hand; p; aware; rest");
}

/* Whatever is offered can happen, and once kept in the story gives as many worlds again. */
static void
test_every_offer_is_kept(void)
{
  KrWatch watch = kr_watch_make(NULL);
  g_autoptr(KrStory) story = run(CARDS "action peek { event e: p }\n", &watch);
  g_autoptr(KrBitset) listeners = kr_bitset_new(3);
  kr_bitset_add(listeners, 1);
  for (KrRequestKind kind = KR_REQUEST_REVEAL; kind < KR_N_REQUEST_KINDS; kind++) {
    KrRequest request = {.kind = kind, .speaker = 0, .listeners = listeners};
    g_auto(GStrv) subjects = kr_request_list_subjects(&request, story->last, &watch);
    g_assert_nonnull(subjects[0]);
    for (char **subject = subjects; *subject != NULL; subject++) {
      request.subject = *subject;
      g_auto(GStrv) variants = kr_request_list_variants(&request, story->last, &watch);
      for (char **variant = variants; *variant != NULL; variant++) {
        g_autoptr(GError) error = NULL;
        request.variant = *variant;
        g_autoptr(KrUtterance) utterance = kr_request_write(&request, story->last, &watch, &error);
        g_assert_no_error(error);
        g_autoptr(KrStep) after = kr_utterance_make(utterance, story->last, &watch, &error);
        g_assert_no_error(error);
        g_assert_false(after->was_false);
        g_autofree char *text = kr_story_edit_keep(story, after, &(guint){0});
        g_test_message("%s", text);
        g_autoptr(KrStory) kept = run(text, &watch);
        g_assert_no_error(kept->error);
        g_assert_cmpuint(kept->steps->len, ==, 2);
        g_assert_cmpuint(kept->last->count, ==, after->count);
      }
    }
  }
}

static void
test_oversize(void)
{
  KrWatch watch = kr_watch_make(NULL);
  watch.max_worlds = SMALL_LIMIT;
  g_autoptr(KrStory) story = run(GROWING "do copy(2)\n", &watch);
  g_assert_null(
      kr_oversize_new(&(KrUtterance){KR_OUTSIDER, "do copy(1)", NULL}, story->last, &watch));
  g_autofree KrOversize *oversize =
      kr_oversize_new(&(KrUtterance){KR_OUTSIDER, "do copy(5)", NULL}, story->last, &watch);
  g_assert_cmpuint(oversize->n_after, ==, 120);
  g_assert_cmpuint(oversize->remedies[KR_REMEDY_MINIMIZE].n_after, ==, 60);
  g_assert_cmpuint(oversize->remedies[KR_REMEDY_REACHABLE].n_after, ==, 30);
  g_assert_cmpuint(oversize->remedies[KR_REMEDY_BOTH].n_before, ==, 3);
}

static void
mend(const char *told, guint64 n_after, const char *expected)
{
  KrWatch watch = kr_watch_make(NULL);
  watch.max_worlds = SMALL_LIMIT;
  g_autofree char *text = g_strconcat(GROWING, told, NULL);
  g_autoptr(KrStory) story = run(text, &watch);
  g_autofree KrOversize *oversize = kr_oversize_new_for_story(story, &watch);
  g_assert_cmpuint(oversize->n_after, ==, n_after);
  g_autofree char *mended =
      kr_remedy_insert(KR_REMEDY_REACHABLE, story->program, oversize->instruction);
  g_assert_cmpstr(mended + strlen(GROWING), ==, expected);
  g_autoptr(KrStory) after = run(mended, &watch);
  g_assert_no_error(after->error);
}

static void
test_story_at_the_limit(void)
{
  mend("branch \"b\" {\n  announce x < 11\n}\ndo copy(4)", 48,
       "branch \"b\" {\n  announce x < 11\n}\nkeep reachable\ndo copy(4)");
  mend("branch \"b\" {\n  announce x < 11\n  do copy(4)\n}\n", 44,
       "branch \"b\" {\n  announce x < 11\n  keep reachable\n  do copy(4)\n}\n");
  mend("for n in 2..3: do copy(n) \"More\" # grows\n", 72,
       "for n in 2..3 {\n  keep reachable\n  do copy(n) \"More\"\n} # grows\n");
  mend("repeat 2: # twice\n  do copy(2)\n", 48,
       "repeat 2 { # twice\n  keep reachable\n  do copy(2)\n}\n");
}

static void
test_rounding_hides_no_loss(void)
{
  KrWatch watch = kr_watch_make(NULL);
  g_autoptr(KrStory) story = run("agents a\nvar p[1..100]\na sees p[1]\n"
                                 "announce exists i in 1..100: p[i]\nannounce ~p[1]\n",
                                 &watch);
  g_autofree char *few = kr_describe_change(story->steps->pdata[1]);
  g_autofree char *half = kr_describe_change(story->steps->pdata[2]);
  g_assert_cmpstr(few, ==, "Kept all but 1 of 1.27×10³⁰ worlds.");
  g_assert_cmpstr(half, ==, "Kept 6.34×10²⁹ of 1.27×10³⁰ worlds.");
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/requests/choices", test_choices);
  g_test_add_func("/requests/named-formulas-are-not-shown", test_named_formulas_are_not_shown);
  g_test_add_func("/requests/every-offer-is-kept", test_every_offer_is_kept);
  g_test_add_func("/requests/oversize", test_oversize);
  g_test_add_func("/requests/story-at-the-limit", test_story_at_the_limit);
  g_test_add_func("/requests/rounding-hides-no-loss", test_rounding_hides_no_loss);
  return g_test_run();
}
