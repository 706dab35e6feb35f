// Margins by label are a dictionary.
%{
#include "Metrics.h"
%}

%typemap(in) SWIGTYPE const & labelMargins ($*1_ltype labelMargins)
{
  if (!itk::gpudistance_python::NumbersByLabelFromPython($input, labelMargins))
    SWIG_fail;
  $1 = &labelMargins;
}

%typemap(out) SWIGTYPE const & GetLabelMargins
{
  $result = itk::gpudistance_python::DictionaryOf(*$1);
}
