// GPUDistanceEnums holds only aliases, which ITK's generator leaves out. This adds their enumerators to the Python
// class, named as ITK names those of its own nested enums: Boundary_Between, for example.
%extend itkGPUDistanceEnums {
%pythoncode %{
    locals().update(
        (name[len("gpudistance"):], value) for name, value in globals().items() if name.startswith("gpudistance")
    )

    @classmethod
    def _enumerator(cls, enum, given):
        """Returns the value of the enumerator that is given by its value, or by its name in any case."""
        import operator

        values = {name.split("_")[1]: value for name, value in vars(cls).items() if name.startswith(enum + "_")}
        for name, value in values.items():
            if given.lower() == name.lower() if isinstance(given, str) else operator.index(given) == value:
                return value
        raise ValueError(f"{given!r} is no {enum}; choose from {', '.join(values)}")
%}
}
