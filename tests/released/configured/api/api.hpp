extern cudaStream_t stream;
