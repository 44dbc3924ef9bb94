// The part of OpenGL that 3.3 core and ES 3 share, loaded at run time so that one program serves both.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <SDL_opengl.h>

#include <cstdint>

namespace holon::player {

enum class GlApi : uint8_t { core, es };

// Throws if the current context lacks the function.
void* find_gl_function(const char* name);

#define HOLON_GL_FUNCTION(name) \
  decltype(&gl##name) name = reinterpret_cast<decltype(&gl##name)>(find_gl_function("gl" #name))

// Loads itself from the context that is current.
// NOLINTBEGIN(readability-identifier-naming): the members keep the names that GL gives them.
struct Gl {
  GlApi api;
  HOLON_GL_FUNCTION(ActiveTexture);
  HOLON_GL_FUNCTION(AttachShader);
  HOLON_GL_FUNCTION(BindBuffer);
  HOLON_GL_FUNCTION(BindFramebuffer);
  HOLON_GL_FUNCTION(BindTexture);
  HOLON_GL_FUNCTION(BindVertexArray);
  HOLON_GL_FUNCTION(BlendEquation);
  HOLON_GL_FUNCTION(BlendFunc);
  HOLON_GL_FUNCTION(BufferData);
  HOLON_GL_FUNCTION(Clear);
  HOLON_GL_FUNCTION(ClearColor);
  HOLON_GL_FUNCTION(CompileShader);
  HOLON_GL_FUNCTION(CreateProgram);
  HOLON_GL_FUNCTION(CreateShader);
  HOLON_GL_FUNCTION(DeleteShader);
  HOLON_GL_FUNCTION(DepthFunc);
  HOLON_GL_FUNCTION(Disable);
  HOLON_GL_FUNCTION(DrawElements);
  HOLON_GL_FUNCTION(Enable);
  HOLON_GL_FUNCTION(EnableVertexAttribArray);
  HOLON_GL_FUNCTION(FramebufferTexture2D);
  HOLON_GL_FUNCTION(GenBuffers);
  HOLON_GL_FUNCTION(GenFramebuffers);
  HOLON_GL_FUNCTION(GenTextures);
  HOLON_GL_FUNCTION(GenVertexArrays);
  HOLON_GL_FUNCTION(GetError);
  HOLON_GL_FUNCTION(GetIntegerv);
  HOLON_GL_FUNCTION(GetProgramInfoLog);
  HOLON_GL_FUNCTION(GetProgramiv);
  HOLON_GL_FUNCTION(GetShaderInfoLog);
  HOLON_GL_FUNCTION(GetUniformLocation);
  HOLON_GL_FUNCTION(LinkProgram);
  HOLON_GL_FUNCTION(ReadPixels);
  HOLON_GL_FUNCTION(Scissor);
  HOLON_GL_FUNCTION(ShaderSource);
  HOLON_GL_FUNCTION(TexImage2D);
  HOLON_GL_FUNCTION(TexParameteri);
  HOLON_GL_FUNCTION(TexSubImage2D);
  HOLON_GL_FUNCTION(Uniform1i);
  HOLON_GL_FUNCTION(Uniform2f);
  HOLON_GL_FUNCTION(UseProgram);
  HOLON_GL_FUNCTION(VertexAttribPointer);
  HOLON_GL_FUNCTION(Viewport);
};

// NOLINTEND(readability-identifier-naming)

#undef HOLON_GL_FUNCTION

// The sources lack their #version line. Throws with the driver's log if they do not compile.
GLuint make_program(const Gl& gl, const char* vertex_source, const char* fragment_source);

}  // namespace holon::player
