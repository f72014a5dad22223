gpulab_folder(check/host USES check/kind)
