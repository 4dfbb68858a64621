// Sharing memory with OpenGL, which the emulator lacks. A program is refused when it reaches that.
#pragma once

#include "speedlab/runtime/all.h"

#define SPEEDLAB_GL_CALL(name) SPEEDLAB_REFUSED(cudaError_t, name, "OpenGL")
SPEEDLAB_GL_CALL(cudaGraphicsGLRegisterBuffer)
SPEEDLAB_GL_CALL(cudaGraphicsGLRegisterImage)
SPEEDLAB_GL_CALL(cudaGLGetDevices)
SPEEDLAB_GL_CALL(cudaGLSetGLDevice)
SPEEDLAB_GL_CALL(cudaGLRegisterBufferObject)
SPEEDLAB_GL_CALL(cudaGLUnregisterBufferObject)
SPEEDLAB_GL_CALL(cudaGLMapBufferObject)
SPEEDLAB_GL_CALL(cudaGLUnmapBufferObject)
#undef SPEEDLAB_GL_CALL
