# The ITK modules that the command line, tests, examples and benchmark use. The filters need ITKCommon alone.
set(GPUDistance_PROGRAM_MODULES
  ITKDistanceMap
  ITKExpat
  ITKIOBMP
  ITKIOGIPL
  ITKIOImageBase
  ITKIOMRC
  ITKIOMeta
  ITKIONIFTI
  ITKIONRRD
  ITKIOPNG
  ITKIOTIFF
  ITKIOVTK
  ITKImageAdaptors
  ITKImageGrid
)
