// The words and signs that a source is made of.
#pragma once

#include <cstdint>

namespace holon::compiler::syntax {

enum class TokenKind : uint8_t {
  end,
  invalid,  // Already reported.
  name,
  number,
  color,
  string,

  holon_word,
  scene_word,
  fn_word,
  let_word,
  var_word,
  import_word,
  as_word,
  in_word,
  if_word,
  else_word,
  repeat_word,
  poly_word,
  while_word,
  for_word,
  break_word,
  continue_word,
  return_word,
  children_word,
  and_word,
  or_word,
  not_word,
  true_word,
  false_word,

  open_paren,
  close_paren,
  open_bracket,
  close_bracket,
  open_brace,
  close_brace,
  comma,
  colon,
  semicolon,
  dot,
  range,
  at,
  thin_arrow,
  fat_arrow,

  plus,
  minus,
  star,
  slash,
  percent,
  caret,
  less,
  less_equal,
  greater,
  greater_equal,
  equal,
  not_equal,

  assign,
  plus_assign,
  minus_assign,
  star_assign,
  slash_assign,
  percent_assign,
  caret_assign,
};

constexpr bool is_reserved_word(TokenKind kind) {
  return kind >= TokenKind::holon_word && kind <= TokenKind::false_word;
}

constexpr bool is_assignment(TokenKind kind) { return kind >= TokenKind::assign; }

struct Token {
  TokenKind kind = TokenKind::end;
  bool starts_line = false;
  uint32_t begin = 0;
  uint32_t end = 0;
  uint32_t closer = 0;  // For an opening bracket, the index of the token that closes it; 0 if none does.
};

}  // namespace holon::compiler::syntax
