#include "player/gl.hpp"

#include <SDL_video.h>

#include <array>
#include <stdexcept>
#include <string>
#include <utility>

namespace holon::player {
namespace {

std::string read_log(decltype(&glGetShaderInfoLog) get_log, GLuint object) {
  std::array<GLchar, 1024> log{};
  get_log(object, log.size(), nullptr, log.data());
  return log.data();
}

}  // namespace

void* find_gl_function(const char* name) {
  void* function = SDL_GL_GetProcAddress(name);
  if (function == nullptr) throw std::runtime_error(std::string("the OpenGL driver lacks ") + name);
  return function;
}

GLuint make_program(const Gl& gl, const char* vertex_source, const char* fragment_source) {
  const char* version = gl.api == GlApi::core ? "#version 330 core\n" : "#version 300 es\n";
  const GLuint program = gl.CreateProgram();
  std::string log;
  for (const auto& [stage, source] :
       {std::pair{GL_VERTEX_SHADER, vertex_source}, {GL_FRAGMENT_SHADER, fragment_source}}) {
    const GLuint shader = gl.CreateShader(stage);
    const std::array parts{version, source};
    gl.ShaderSource(shader, parts.size(), parts.data(), nullptr);
    gl.CompileShader(shader);
    log += read_log(gl.GetShaderInfoLog, shader);
    gl.AttachShader(program, shader);
    gl.DeleteShader(shader);
  }
  gl.LinkProgram(program);
  GLint is_linked = GL_FALSE;
  gl.GetProgramiv(program, GL_LINK_STATUS, &is_linked);
  if (is_linked == GL_FALSE) {
    throw std::runtime_error("the OpenGL driver refused the shaders: " + log + read_log(gl.GetProgramInfoLog, program));
  }
  return program;
}

}  // namespace holon::player
