// Lua source as a row of tokens, enough to tell code from strings and comments. It accepts any bytes.
#pragma once

#include "base/text.h"

typedef enum { TOKEN_END, TOKEN_NAME, TOKEN_NUMBER, TOKEN_STRING, TOKEN_SYMBOL } TokenKind;

typedef struct {
    TokenKind kind;
    int start, end; // byte offsets
    int line;
} Token;

Token token_first(const Text *source);
Token token_after(const Text *source, Token token);
// Whether it is written just so.
bool token_is(const Text *source, Token token, const char *text);
// Whether it is a quoted string of just these characters.
bool token_says(const Text *source, Token token, const char *text);
