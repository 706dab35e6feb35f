// Computes the weights 1 + 10 exp(-d^2 / 50), where d is the distance to the boundary. In a network's loss, they give
// more weight to the voxels near that boundary.
#ifndef BoundaryWeights_h
#define BoundaryWeights_h

#include "itkGPUBinaryMathImageFilter.h"
#include "itkGPUSignedDistanceMapImageFilter.h"
#include "itkGPUUnaryMathImageFilter.h"

/** The first filter takes a host image and the last makes one. The images between them stay on the GPU. */
template <typename TLabels>
struct BoundaryWeights
{
  using OnDevice = itk::DeviceImage<float, TLabels::ImageDimension>;
  using OnHost = itk::Image<float, TLabels::ImageDimension>;
  using Distance = itk::GPUSignedDistanceMapImageFilter<TLabels, OnDevice>;
  using Unary = itk::GPUUnaryMathImageFilter<OnDevice>;
  using Binary = itk::GPUBinaryMathImageFilter<OnDevice>;
  using BinaryToHost = itk::GPUBinaryMathImageFilter<OnDevice, OnDevice, OnHost>;

  typename Distance::Pointer distance = Distance::New();
  typename Unary::Pointer square = Unary::New();
  typename Binary::Pointer divide = Binary::New();
  typename Unary::Pointer exp = Unary::New();
  typename Binary::Pointer multiply = Binary::New();
  typename BinaryToHost::Pointer add = BinaryToHost::New();

  explicit BoundaryWeights(const TLabels * labels)
  {
    distance->SetInput(labels);

    square->SetFunction(Unary::FunctionEnum::Square);
    square->SetInput(distance->GetOutput());

    divide->SetFunction(Binary::FunctionEnum::Divide);
    divide->SetInput1(square->GetOutput());
    divide->SetConstant2(-50);

    exp->SetFunction(Unary::FunctionEnum::Exp);
    exp->SetInput(divide->GetOutput());

    multiply->SetFunction(Binary::FunctionEnum::Multiply);
    multiply->SetConstant1(10);
    multiply->SetInput2(exp->GetOutput());

    add->SetFunction(Binary::FunctionEnum::Add);
    add->SetConstant1(1);
    add->SetInput2(multiply->GetOutput());

    // These outputs are freed after use. The distances are kept, so changing a constant does not compute them again.
    square->ReleaseDataFlagOn();
    divide->ReleaseDataFlagOn();
    exp->ReleaseDataFlagOn();
    multiply->ReleaseDataFlagOn();
  }
};

#endif
