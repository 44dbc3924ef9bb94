// Every loop and recursion is bounded, and what is assigned to a `var` is tamed, so that it cannot grow without end.
#include "tests/property/grammar.hpp"

namespace holon::property {
namespace {

Rule bindings() {
  return {{
      {"let @float = $float", 8},
      {"let @bool = $bool", 2},
      {"let @vec2 = $vec2"},
      {"let @vec3 = $vec3", 3},
      {"let @color = $color"},
      {"let @string = $string"},
      {"let @path = $path"},
      {"let @floats = $floats", 2},
      {"let @rows = $rows"},
      {"let @scalar = $scalar", 2},
      {"let @field = $field"},
      {"let @table = $table"},
      {"var @@floats = $floats\n$it[pick($float, len($it))] = tame($float)", 3},
      {"var @@rows = $rows\n$it[pick($float, len($it))][0] += $share", 2},
      {"var @@float = $float", 8},
      {"var @@bool = $bool"},
      {"var @@vec3 = $vec3", 3},
      {"var @@floats = $floats", 4},
      {"var @@points = $points", 2},
      {"var @@rows = $rows", 2},
      {"var @@scalar = $scalar"},
      {"var @@path = $path"},
  }};
}

Rule assignments() {
  return {{
      {"&&float = tame($it + $float)", 4},
      {"&&float += sin($float)", 4},
      {"&&float *= $share"},
      {"&&bool = $bool"},
      {"&&vec3 = $vec3 % 5", 2},
      {"&&vec3.$axis -= $share", 2},
      {"&&floats[pick($float, len($it))] = tame($float)", 4},
      {"&&floats[0] += $share", 2},
      {"&&floats = [tame($float), $it[0]]"},
      {"&&floats = &floats"},
      {"&&points[pick($float, len($it))] = sin($vec3)", 2},
      {"&&rows[pick($float, len($it))] = &floats", 2},
      {"&&rows[pick($float, len($it))][0] = tame($float)", 2},
      {"&&scalar = tame"},
      {"&&scalar = shifted(tame, $float)"},
      {"&&points = array($few, @float => sin($vec3))"},
      {"&&path = polygon(2 + $few, tame($float))"},
  }};
}

Rule modifiers() {
  return {
      .leaves = {{"move($vec3)", 4},
                 {"move($axis: $float)", 4},
                 {"move(x: $float, z: $float)"},
                 {"rotate($axis: $float)", 4},
                 {"rotate(x: $float, y: $float, z: 90deg)", 2},
                 {"scale(0.5 + $share)", 2},
                 {"scale(cos($vec3))"},
                 {"scale($axis: sign($float))"},
                 {"scale(round($share))"},
                 {"stroke(color: $color)", 3},
                 {"stroke(color: $color, width: 4 * $share)"},
                 {"stroke(width: $float)"},
                 {"stroke(thickness: $share)"},
                 {"opacity($share)", 2},
                 {"trim($share * 0.5, 0.3 + $share)", 2},
                 {"trim($float, $float + 1)"},
                 {"xray"}},
      .branches = {{"$modifier $modifier"}},
  };
}

// Faults in a few instances, so that the walkers must agree on which comes first.
Rule mishaps() {
  return {{
      {"if $rarely { square([1][1 + $share]) }"},
      {"move(x: if $rarely { 1 / 0 } else { 0 }) $path"},
      {"stroke(width: if $rarely { 0 / 0 } else { 1 }) $path"},
      {"trim(0, if $rarely { 0 / 0 } else { 1 }) $path"},
      {"poly (if $rarely { 0 / 0 } else { 1 }) { square(1) }"},
      {"curve($count, u => (u, if $rarely { log(0) } else { 1 }))"},
      {"if $rarely { &&floats[-1] = 0 }"},
  }};
}

Rule statements() {
  return {
      .leaves = {{"$binding", 6},
                 {"$assignment", 10},
                 {"$drawing $modifier $path", 6},
                 {"$drawing $path", 2},
                 {"$faulty $drawing $mishap", 3},
                 {"$looping if $bool { break }", 4},
                 {"$looping if $bool { continue }", 4},
                 {"$returning if $bool { return $result }", 2}},
      .branches = {{"$control", 10},
                   {"$drawing $modifier $control", 3},
                   {"$drawing $modifier {\n$block}", 2},
                   {"$drawing $modifier $placement", 8}},
  };
}

Rule controls() {
  return {{
      {"if $bool {\n$block}", 2},
      {"if $bool {\n$block} else {\n$block}", 2},
      {"if $bool {\n$block} else if $bool {\n$block} else {\n$block}"},
      {"$drawing poly $count as @float $sealed{\n$block}", 5},
      {"$drawing poly $count $sealed{\n$block}"},
      {"repeat $count as @float $loop{\n$block}", 3},
      {"repeat $few $loop{\n$block}", 1, 6},
      {"for @float in $floats $loop{\n$block}", 1, 6},
      {"for @vec3 in $points $loop{\n$block}", 1, 6},
      {"for @floats in $rows $loop{\n$block}", 1, 6},
      {"for @float in array($count, $scalar) $loop{\n$block}"},
      {"if true {\nvar @float = 0\nwhile $it < $count and ($it < 2 or $bool) $loop{\n$it += 1\n$block}\n}", 2},
  }};
}

}  // namespace

Grammar statement_rules() {
  return {
      {"mishap", mishaps()},       {"binding", bindings()}, {"assignment", assignments()}, {"modifier", modifiers()},
      {"statement", statements()}, {"control", controls()}, {"placement", {{{"$path"}}}},
  };
}

std::vector<Form> constants() {
  return {{"let @float = $float", 3}, {"let @vec3 = $vec3"},     {"let @floats = $floats"}, {"let @rows = $rows"},
          {"let @path = $path"},      {"let @scalar = $scalar"}, {"let @table = $table"}};
}

// A function cannot draw, so its blocks add what they have worked out to a tally, which shapes its result.
std::vector<Definition> functions() {
  return {
      {"fn $self(@float: float, @float = 2) -> float {\nvar tally = 0\n$block return $float + tally\n}", "float",
       "$self($float)"},
      {"fn $self(@vec3: vec3, @bool: bool, @float: int) -> vec3 {\nvar tally = 0\n$block return $vec3 + tally\n}",
       "vec3", "$self($vec3, $bool, 0 + $float)"},
      {"fn $self(@floats: [float]) -> [float] {\nvar tally = 0\nvar @@floats = $floats\n$block $it[0] += tally\nreturn "
       "$it\n}",
       "floats", "$self($floats)"},
      {"fn $self(@float: float, @scalar: fn(float) -> float) -> path {\nvar tally = 0\n$block return rect($float, "
       "tally)\n}",
       "path", "$self($float, $scalar)"},
      {"fn $self(@float: float) -> fn(float) -> vec3 {\nvar tally = 0\n$block return @float => $vec3 * tally\n}",
       "field", "$self($float)"},
      {"fn $self(level: int, @float: float) -> float {\nvar tally = 0\n$block if level <= 0 { return tally }\n"
       "return sin($self(level - 1, $it + 1) + (if $bool { $self(level - 2, $float) } else { tally }))\n}",
       "float", "$self($levels, $float)", 12},
      {"fn $self(level: int, @floats: [float]) -> [float] {\nif level <= 0 or $bool { return $it }\n"
       "var tally = 0\nvar @@floats = $self(level - 1, $floats)\n$block $it[0] += tally\nreturn $it\n}",
       "floats", "$self($levels, $floats)", 5},
  };
}

std::vector<Definition> holons() {
  return {
      {"holon $self(@float = 1, @vec3 = (0, 1, 0)) {\n$path\n$block}", "placement", "$self($float, $vec3)"},
      {"holon $self(@floats: [float], @field: fn(float) -> vec3, @path: path) {\n$block $modifier $it\n}", "placement",
       "$self($floats, $field, $path)"},
      {"holon $self(level: int, @float: float) {\n$path\n"
       "if level > 0 { poly 1 + pick($float, 2) as @float $sealed{ $modifier $self(level - 1, tame($it + $float)) } }\n"
       "$block}",
       "placement", "$self($levels, $float)", 31},
      {"holon $self(level: int, @vec3: vec3) {\nif level <= 0 { return }\n$block $modifier $self(level - 1, "
       "sin($vec3))\n"
       "$path\nif $bool { $self(level - 2, $it) }\n}",
       "placement", "$self($levels, $vec3)", 12},
      {"holon $self(clones: int, @float: float) {\npoly clones as @float $sealed{\n"
       "$block $modifier children(index: $it, spot: $vec3)\n}\n}",
       "placement", "$self($count, $float) as @record $sealed{\n$block}"},
      {"holon $self(@bool: bool) {\n$path\nif $it { $modifier children }\n"
       "repeat 2 $loop{\n$block $modifier children\n}\n}",
       "placement", "$self($bool) $sealed{\n$block}", 3},
      {"holon $self(level: int, @float: float) {\n$modifier children(index: $it, spot: $vec3)\nif level > 0 {\n"
       "$modifier $self(level - 1, tame($float)) as @record $sealed{ children(index: $it.index + 1, spot: $vec3) "
       "}\n}\n}",
       "placement", "$self($levels, $float) as @record $sealed{\n$block}", 5},
  };
}

std::string scene() {
  return "scene Main(amount: int = 270, @float = 0.5, @floats = [1, 2, 3]) {\n"
         "camera(eye: (3 * sin(time), 2, 40))\n"
         "$binding\n$binding\n"
         "poly $crowd as @float $sealed{\n$binding\nmove(x: $it * 0.01) $path\n$block $modifier $placement\n}\n"
         "$block}";
}

}  // namespace holon::property
