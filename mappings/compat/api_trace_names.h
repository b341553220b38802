/* rocTX cannot give an object a name. The arguments are still evaluated. */
#ifndef HIPIFY_COMPAT_API_TRACE_NAMES_H
#define HIPIFY_COMPAT_API_TRACE_NAMES_H

#define HIPIFY_TRACE_NAME(object, name) ((void)(object), (void)(name))
#define HIPIFY_TRACE_NAME_IN(domain, object, name) ((void)(domain), HIPIFY_TRACE_NAME(object, name))

#endif
