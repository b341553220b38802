#include "made.h"

Status status;
