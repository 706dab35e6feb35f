// The clearance filter's other labels are any integers, its margin may be None, and its rows are dictionaries.
%{
#include "Metrics.h"
%}

// SWIG's own conversion to a vector does not accept NumPy integers, and ITK does not wrap it for the widest types.
%typemap(in) std::vector< long > const & otherLabels ($*1_ltype labels),
             std::vector< long long > const & otherLabels ($*1_ltype labels)
{
  if (!itk::gpudistance_python::NumbersFromPython($input, labels))
    SWIG_fail;
  $1 = &labels;
}

%typemap(freearg) std::vector< long > const & otherLabels, std::vector< long long > const & otherLabels ""

%typemap(out) std::vector< long > const & GetOtherLabels, std::vector< long long > const & GetOtherLabels
{
  $result = itk::gpudistance_python::TupleOf(*$1);
}

%typemap(out) SWIGTYPE const & GetMargin
{
  $result = itk::gpudistance_python::ToPython(*$1);
}

%typemap(out) SWIGTYPE const & GetClearances
{
  $result = itk::gpudistance_python::ListOf(*$1);
}

%typemap(out) gpudistance::ClearanceRow
{
  $result = itk::gpudistance_python::ToPython(static_cast<const gpudistance::ClearanceRow &>($1));
}
