/* A step as the user puts it together by clicking, and what there is to choose from. */
#pragma once

#include "session/kr-utterance.h"

typedef enum {
  KR_REQUEST_ANNOUNCE,
  KR_REQUEST_REVEAL,
  KR_REQUEST_WHISPER,
  KR_REQUEST_SHOW,
  KR_REQUEST_PEEK,
  KR_REQUEST_LIE,
  KR_REQUEST_MESSAGE,
  KR_REQUEST_DO,
  KR_N_REQUEST_KINDS,
} KrRequestKind;

typedef struct {
  KrRequestKind kind;
  int speaker;         /* or KR_OUTSIDER */
  KrBitset *listeners; /* agents; may be NULL for ANNOUNCE and DO */
  char *subject;       /* a formula or a value; for DO, an action with its arguments */
  char *variant;       /* one of kr_request_list_variants(), or NULL */
} KrRequest;

void kr_request_clear(KrRequest *request);

/* What it could be about, the likeliest first. It does not read the subject or the variant. */
GStrv kr_request_list_subjects(const KrRequest *request, const KrStep *step, KrWatch *watch);
/* The ways in which it can go: the card shown, the event that happens, and so on. The usual one is
 * first, and "" stands for any. */
GStrv kr_request_list_variants(const KrRequest *request, const KrStep *step, KrWatch *watch);
char *kr_request_describe_variant(KrRequestKind kind, const char *variant);

/* An error with a typed span is in the subject. */
KrUtterance *kr_request_write(const KrRequest *request, const KrStep *step, KrWatch *watch,
                              GError **error);
/* What those who are not told make of it, in a sentence; or NULL. */
const char *kr_request_describe_others(const KrRequest *request);
