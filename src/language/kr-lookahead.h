/* What a token means where it stands, judged by the declared names and the tokens after it.
 * Nothing here moves the cursor. Private to the parser. */
#pragma once

#include "language/kr-cursor.h"

gboolean kr_is_declared(const KrCursor *cursor, const KrToken *token);
/* Of that kind, with no space before it. */
gboolean kr_is_tight(const KrToken *token, KrTokenKind kind);
/* The token's kind after an operand, where "not in" is one operator. */
KrTokenKind kr_infix_kind(const KrCursor *cursor, const KrToken *token);
/* Whether @token can begin an operand, but cannot follow one. */
gboolean kr_only_begins_operand(const KrCursor *cursor, const KrToken *token);
/* An undeclared word that stands alone in a literal set which may bring in constants. */
gboolean kr_is_new_constant(const KrCursor *cursor, const KrToken *token);
/* A `reveal`, `whisper` or `do` within brackets, where it is not a name. */
gboolean kr_begins_update(const KrCursor *cursor, const KrToken *token);
gboolean kr_opens_announcement(KrTokenKind kind);
/* For the "ap" of "K_ap" or the "aK_b" of "K_aK_b p", the length of the agent's name; else 0. */
gsize kr_measure_run_on_agent(const KrCursor *cursor, const char *word);
gboolean kr_may_be_family(const KrCursor *cursor, const char *word);
/* In "K a p" the word after the operator is its agent; in "C a knows p" it is not. */
gboolean kr_is_spaced_agent(const KrCursor *cursor, const KrToken *word);
gboolean kr_may_begin_operand(const KrCursor *cursor, const KrToken *token);
/* The operator in "Ka" or "Cab", with the length of its name; or KR_TOKEN_NAME. */
KrTokenKind kr_joined_modal(const KrCursor *cursor, const char *word, gsize *length);
/* The token's kind as the start of an operand: a declared name is just a name. */
KrTokenKind kr_operand_kind(const KrCursor *cursor, const KrToken *token);
