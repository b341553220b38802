project('sums', 'c', 'cpp', 'cuda')
executable('app', 'main.cpp', 'device.c', 'sum.cu', 'scale.cu',
  include_directories: 'include',
  cuda_args: ['-rdc=true', '-DSCALE=2', '-DOFFSET=0'],
  dependencies: dependency('cuda', modules: ['cudart']))
