// Values stay finite, and arrays that are indexed have 1 to 6 elements, unless a form is marked $faulty.
#include "tests/property/grammar.hpp"

namespace holon::property {
namespace {

Rule floats() {
  return {
      .leaves = {{"&float", 16},
                 {"$number", 6},
                 {"sin(&float * 3)", 3},
                 {"&record.index", 3},
                 {"$live time", 2},
                 {"$live random()", 2},
                 {"$live phase(0.7s)"},
                 {"$drawing here.x"},
                 {"$drawing pivot.y"},
                 {"len(&floats)"}},
      .branches = {{"($float + $float)", 6},
                   {"($float - $float)", 4},
                   {"($float * $number)", 4},
                   {"($float * sin($float))", 3},
                   {"($float / (1 + abs($float)))"},
                   {"($float % $positive)", 2},
                   {"(-$float)"},
                   {"tame($wild)", 6},
                   {"$unary($float)", 8},
                   {"$binary($float, $float)", 3},
                   {"clamp($float, -1, $float)"},
                   {"mix($float, $float, $share)"},
                   {"smoothstep($float, $float, $float)"},
                   {"noise($vec3)"},
                   {"random($float)"},
                   {"random($vec3, $bool)"},
                   {"length($vec2)"},
                   {"length($path)"},
                   {"distance($vec3, $vec3)"},
                   {"dot($vec3, normalize($vec3))"},
                   {"$vec2.y"},
                   {"$vec3.$axis", 3},
                   {"$color.$channel"},
                   {"(if $bool { $float } else { $float })", 4},
                   {"(if $bool { let @float = $float; $it + $float } else if $bool { $float } else { $float })"},
                   {"&floats[pick($float, len($it))]", 4},
                   {"&table[pick($float, len($it))]", 3},
                   {"$floats[0]"},
                   {"&scalar($float)", 4},
                   {"twice($scalar, $float)", 2},
                   {"$faulty &floats[if $rarely { 6 } else { 0 }]", 8},
                   {"$faulty (if $rarely { sqrt(-1) } else { $float })", 4}},
  };
}

// Where infinity and NaN may arise, and what may then be done with them.
Rule wild_floats() {
  return {
      .leaves = {{"($float / $float)", 3},
                 {"($float % $float)"},
                 {"($float * $float)"},
                 {"(($float) ^ $float)", 2},
                 {"(($float) ^ $whole)", 2},
                 {"pow($float, $float)"},
                 {"$partial($float)", 6},
                 {"($float * 1e30)"},
                 {"($float * 1e-40)"}},
      .branches = {{"$unary($wild)", 2},
                   {"$partial($wild)"},
                   {"$binary($wild, $float)"},
                   {"$binary($float, $wild)"},
                   {"($wild * 0)"},
                   {"($wild - $wild)"}},
  };
}

Rule bools() {
  return {
      .leaves = {{"&bool", 3}, {"($float $comparison $float)", 6}, {"(fract($float * 0.37) < 0.5)", 6}, {"true"}},
      .branches = {{"($float $comparison $float)", 4},
                   {"(floor($float) % 3 == 0)", 3},
                   {"($wild $comparison $float)"},
                   {"($bool and $bool)", 2},
                   {"($bool or $bool)", 2},
                   {"(not $bool)"},
                   {"($bool != $bool)"},
                   {"(floor($vec3) == floor($vec3))"},
                   {"($string == $string)"}},
  };
}

Rule vec3s() {
  return {
      .leaves =
          {{"&vec3", 6}, {"($float, $float, $float)", 6}, {"&record.spot", 2}, {"$drawing here"}, {"$drawing pivot"}},
      .branches = {{"($float, $float, $float)", 6},
                   {"($vec3 + $vec3)", 2},
                   {"($vec3 - $vec2)"},
                   {"($vec3 * $share)", 2},
                   {"($vec3 * cos($vec3))"},
                   {"($vec3 % $positive)"},
                   {"$unary($vec3)"},
                   {"max($vec3, $float)"},
                   {"mix($vec3, $vec3, $share)"},
                   {"cross($vec3, normalize($vec3))"},
                   {"$drawing to_world($vec3)"},
                   {"$drawing clamp(to_local($vec3), -9, 9)"},
                   {"point_at(line($vec3, $vec3), $float)"},
                   {"point_at($shape, $float)"},
                   {"&points[pick($float, len($it))]", 2},
                   {"&field($float)", 3},
                   {"(if $bool { $vec3 } else { $vec3 })", 2}},
  };
}

Rule paths() {
  return {
      .leaves = {{"&path", 3}, {"$shape", 4}},
      .branches = {{"$shape", 4},
                   {"polyline(array($count, $trace), $bool)"},
                   {"curve($count, $trace, closed: $bool)", 2},
                   {"curve($few, $field)"},
                   {"polygon($count, $float)"},
                   {"if $bool { $path } else { $path }"}},
  };
}

Rule words(std::initializer_list<const char*> texts) {
  Rule rule;
  for (const char* text : texts) rule.leaves.push_back({text});
  return rule;
}

}  // namespace

Grammar expression_rules() {
  return {
      {"float", floats()},
      {"wild", wild_floats()},
      {"bool", bools()},
      {"vec3", vec3s()},
      {"path", paths()},
      {"vec2",
       {{{"&vec2"}, {"($float, $float)", 2}}, {{"($float, $float)"}, {"($vec2 + $vec2)"}, {"normalize($vec2)"}}}},
      {"color",
       {{{"&color", 2}, {"red"}, {"#47c48f80"}, {"rgb($share, $share, $float)", 2}},
        {{"mix($color, $color, $share)"}, {"rgba($share, 1, 0, $share)"}, {"(if $bool { $color } else { blue })"}}}},
      {"floats",
       {{{"&floats", 3}, {"[$float]"}, {"[$float, $float, $float]"}},
        {{"array($few, @float => $it + $float)", 3, 6},
         {"&rows[pick($float, len($it))]", 3},
         {"(if $bool { $floats } else { $floats })"}}}},
      {"points", {{{"&points"}, {"[$vec3, $vec3, $vec3]"}}, {{"array($few, $field)"}, {"[$vec3, $vec2]"}}}},
      {"rows", {{{"&rows"}, {"[$floats, $floats]"}}, {{"array($few, @float => $floats)", 1, 6}, {"[$floats]"}}}},
      {"scalar",
       {{{"&scalar", 2}, {"(@float: float) => $it * 0.5 + $float", 3}, {"tame"}},
        {{"(@float: float) => $float", 2}, {"shifted($scalar, $float)"}, {"(if $bool { $scalar } else { $scalar })"}}}},
      {"field",
       {{{"&field"}, {"(@float: float) => ($it, $float, $float)"}},
        {{"(@float: float) => $vec3", 2}, {"(if $bool { $field } else { $field })"}}}},
      {"trace", words({"@float => $vec3 + (sin($it * 9), $it, 0)"})},
      {"table", words({"array(1 + abs($count), @float => sin($it) + $float)"})},
      {"shape", words({"line($vec3, $vec3)", "line((0, 0), $vec3)", "square($float)", "rect($float, $float)",
                       "circle($share * 0.2)", "polygon(5, $float)", "polyline($points, closed: $bool)"})},
      {"string", words({"&string", "\"a\"", "\"é\"", "(if $bool { \"a\" } else { \"\" })"})},
      {"share", words({"fract($float)", "(0.5 + 0.5 * cos($float))", "clamp($float, 0, 1)", "0.25"})},
      {"few", words({"1", "3", "6", "1 + pick($float, 6)", "1 + pick($float, 3)"})},
      {"levels", words({"0", "2", "4", "pick($float, 5)", "4 * fract($float)"})},
      {"rarely", words({"random($float) < 0.02", "$live random() < 0.002", "$live time > 1 and random() < 0.05"})},
      {"number", words({"0", "1", "2", "(-1)", "0.5", "0.1", "(-0.3)", "1.7", "3", "pi", "90deg", "150ms"})},
      {"positive", words({"1", "2", "3", "0.7", "5"})},
      {"whole", words({"0", "1", "2", "3", "-1", "-2", "7"})},
      {"unary", words({"sin", "cos", "abs", "sign", "floor", "ceil", "round", "fract"})},
      {"partial", words({"tan", "asin", "acos", "sqrt", "exp", "log"})},
      {"binary", words({"min", "max", "atan2"})},
      {"comparison", words({"<", "<=", ">", ">=", "<", ">", "==", "!="})},
      {"axis", words({"x", "y", "z"})},
      {"channel", words({"r", "g", "b", "a"})},
  };
}

std::map<std::string, std::string> digests() {
  return {
      {"float", "$it"},
      {"bool", "(if $it { 1 } else { 0 })"},
      {"vec2", "dot($it, (1, 2))"},
      {"vec3", "dot($it, (1, 2, 3))"},
      {"color", "$it.g * $it.a"},
      {"floats", "total($it)"},
      {"points", "$it[0].x + $it[len($it) - 1].y"},
      {"rows", "total($it[0]) + total($it[len($it) - 1])"},
      {"table", "$it[len($it) - 1]"},
      {"scalar", "$it(0.3)"},
      {"field", "$it(0.3).z"},
      {"path", "length($it)"},
  };
}

std::string prelude() {
  return R"(fn tame(x: float) -> float { return if abs(x) < 20 { x } else if x > 0 { 2 } else { -1 } }
fn pick(x: float, count: float) -> float { return floor(abs(x) * 3.7) % count }
fn total(xs: [float]) -> float { var sum = 0; for x in xs { sum = sum * 0.5 + x }; return sum }
fn twice(f: fn(float) -> float, x: float) -> float { return f(f(x)) }
fn shifted(f: fn(float) -> float, by: float) -> fn(float) -> float { return x => f(x + by) }
)";
}

}  // namespace holon::property
