//! The structures of features and properties, from `vk.xml` of Vulkan 1.4.341.

/// A structure without `VkPhysicalDevice`, its `sType`, the minor version that has it, the
/// extensions that have it without `VK_`, and its members after `pNext`, which take four bytes each.
pub(super) type Structure = (&'static str, i32, Option<u8>, &'static str, &'static str);

/// Those that a shader can need, by name. `Features` has the `sType` of the structure that wraps it.
#[rustfmt::skip]
pub(super) static STRUCTURES: &[Structure] = &[
    ("16BitStorageFeatures", 1_000_083_000, Some(1), "KHR_16bit_storage",
        "storageBuffer16BitAccess uniformAndStorageBuffer16BitAccess storagePushConstant16 storageInputOutput16"),
    ("8BitStorageFeatures", 1_000_177_000, Some(2), "KHR_8bit_storage", "storageBuffer8BitAccess uniformAndStorageBuffer8BitAccess storagePushConstant8"),
    ("AccelerationStructureFeaturesKHR", 1_000_150_013, None, "KHR_acceleration_structure",
        "accelerationStructure accelerationStructureCaptureReplay accelerationStructureIndirectBuild accelerationStructureHostCommands \
         descriptorBindingAccelerationStructureUpdateAfterBind"),
    ("BufferDeviceAddressFeatures", 1_000_257_000, Some(2), "KHR_buffer_device_address",
        "bufferDeviceAddress bufferDeviceAddressCaptureReplay bufferDeviceAddressMultiDevice"),
    ("BufferDeviceAddressFeaturesEXT", 1_000_244_000, None, "EXT_buffer_device_address",
        "bufferDeviceAddress bufferDeviceAddressCaptureReplay bufferDeviceAddressMultiDevice"),
    ("ClusterAccelerationStructureFeaturesNV", 1_000_569_000, None, "NV_cluster_acceleration_structure", "clusterAccelerationStructure"),
    ("ComputeShaderDerivativesFeaturesKHR", 1_000_201_000, None, "NV_compute_shader_derivatives KHR_compute_shader_derivatives",
        "computeDerivativeGroupQuads computeDerivativeGroupLinear"),
    ("CooperativeMatrix2FeaturesNV", 1_000_593_000, None, "NV_cooperative_matrix2",
        "cooperativeMatrixWorkgroupScope cooperativeMatrixFlexibleDimensions cooperativeMatrixReductions cooperativeMatrixConversions \
         cooperativeMatrixPerElementOperations cooperativeMatrixTensorAddressing cooperativeMatrixBlockLoads"),
    ("CooperativeMatrixFeaturesKHR", 1_000_506_000, None, "KHR_cooperative_matrix", "cooperativeMatrix cooperativeMatrixRobustBufferAccess"),
    ("CooperativeMatrixFeaturesNV", 1_000_249_000, None, "NV_cooperative_matrix", "cooperativeMatrix cooperativeMatrixRobustBufferAccess"),
    ("CooperativeVectorFeaturesNV", 1_000_491_000, None, "NV_cooperative_vector", "cooperativeVector cooperativeVectorTraining"),
    ("DataGraphFeaturesARM", 1_000_507_006, None, "ARM_data_graph",
        "dataGraph dataGraphUpdateAfterBind dataGraphSpecializationConstants dataGraphDescriptorBuffer dataGraphShaderModule"),
    ("DescriptorHeapFeaturesEXT", 1_000_135_009, None, "EXT_descriptor_heap", "descriptorHeap descriptorHeapCaptureReplay"),
    ("DescriptorIndexingFeatures", 1_000_161_001, Some(2), "EXT_descriptor_indexing",
        "shaderInputAttachmentArrayDynamicIndexing shaderUniformTexelBufferArrayDynamicIndexing \
         shaderStorageTexelBufferArrayDynamicIndexing shaderUniformBufferArrayNonUniformIndexing shaderSampledImageArrayNonUniformIndexing \
         shaderStorageBufferArrayNonUniformIndexing shaderStorageImageArrayNonUniformIndexing shaderInputAttachmentArrayNonUniformIndexing \
         shaderUniformTexelBufferArrayNonUniformIndexing shaderStorageTexelBufferArrayNonUniformIndexing \
         descriptorBindingUniformBufferUpdateAfterBind descriptorBindingSampledImageUpdateAfterBind \
         descriptorBindingStorageImageUpdateAfterBind descriptorBindingStorageBufferUpdateAfterBind \
         descriptorBindingUniformTexelBufferUpdateAfterBind descriptorBindingStorageTexelBufferUpdateAfterBind \
         descriptorBindingUpdateUnusedWhilePending descriptorBindingPartiallyBound descriptorBindingVariableDescriptorCount \
         runtimeDescriptorArray"),
    ("Features", 1_000_059_000, Some(0), "",
        "robustBufferAccess fullDrawIndexUint32 imageCubeArray independentBlend geometryShader tessellationShader sampleRateShading \
         dualSrcBlend logicOp multiDrawIndirect drawIndirectFirstInstance depthClamp depthBiasClamp fillModeNonSolid depthBounds wideLines \
         largePoints alphaToOne multiViewport samplerAnisotropy textureCompressionETC2 textureCompressionASTC_LDR textureCompressionBC \
         occlusionQueryPrecise pipelineStatisticsQuery vertexPipelineStoresAndAtomics fragmentStoresAndAtomics \
         shaderTessellationAndGeometryPointSize shaderImageGatherExtended shaderStorageImageExtendedFormats shaderStorageImageMultisample \
         shaderStorageImageReadWithoutFormat shaderStorageImageWriteWithoutFormat shaderUniformBufferArrayDynamicIndexing \
         shaderSampledImageArrayDynamicIndexing shaderStorageBufferArrayDynamicIndexing shaderStorageImageArrayDynamicIndexing \
         shaderClipDistance shaderCullDistance shaderFloat64 shaderInt64 shaderInt16 shaderResourceResidency shaderResourceMinLod \
         sparseBinding sparseResidencyBuffer sparseResidencyImage2D sparseResidencyImage3D sparseResidency2Samples sparseResidency4Samples \
         sparseResidency8Samples sparseResidency16Samples sparseResidencyAliased variableMultisampleRate inheritedQueries"),
    ("FloatControlsProperties", 1_000_197_000, Some(2), "KHR_shader_float_controls",
        "denormBehaviorIndependence roundingModeIndependence shaderSignedZeroInfNanPreserveFloat16 shaderSignedZeroInfNanPreserveFloat32 \
         shaderSignedZeroInfNanPreserveFloat64 shaderDenormPreserveFloat16 shaderDenormPreserveFloat32 shaderDenormPreserveFloat64 \
         shaderDenormFlushToZeroFloat16 shaderDenormFlushToZeroFloat32 shaderDenormFlushToZeroFloat64 shaderRoundingModeRTEFloat16 \
         shaderRoundingModeRTEFloat32 shaderRoundingModeRTEFloat64 shaderRoundingModeRTZFloat16 shaderRoundingModeRTZFloat32 \
         shaderRoundingModeRTZFloat64"),
    ("FragmentDensityMapFeaturesEXT", 1_000_218_000, None, "EXT_fragment_density_map",
        "fragmentDensityMap fragmentDensityMapDynamic fragmentDensityMapNonSubsampledImages"),
    ("FragmentShaderBarycentricFeaturesKHR", 1_000_203_000, None, "NV_fragment_shader_barycentric KHR_fragment_shader_barycentric",
        "fragmentShaderBarycentric"),
    ("FragmentShaderInterlockFeaturesEXT", 1_000_251_000, None, "EXT_fragment_shader_interlock",
        "fragmentShaderSampleInterlock fragmentShaderPixelInterlock fragmentShaderShadingRateInterlock"),
    ("FragmentShadingRateFeaturesKHR", 1_000_226_003, None, "KHR_fragment_shading_rate",
        "pipelineFragmentShadingRate primitiveFragmentShadingRate attachmentFragmentShadingRate"),
    ("ImageProcessing2FeaturesQCOM", 1_000_518_000, None, "QCOM_image_processing2", "textureBlockMatch2"),
    ("ImageProcessingFeaturesQCOM", 1_000_440_000, None, "QCOM_image_processing", "textureSampleWeighted textureBoxFilter textureBlockMatch"),
    ("Maintenance4Features", 1_000_413_000, Some(3), "KHR_maintenance4", "maintenance4"),
    ("MeshShaderFeaturesEXT", 1_000_328_000, None, "EXT_mesh_shader",
        "taskShader meshShader multiviewMeshShader primitiveFragmentShadingRateMeshShader meshShaderQueries"),
    ("MeshShaderFeaturesNV", 1_000_202_000, None, "NV_mesh_shader", "taskShader meshShader"),
    ("MultiviewFeatures", 1_000_053_001, Some(1), "KHR_multiview", "multiview multiviewGeometryShader multiviewTessellationShader"),
    ("PushConstantBankFeaturesNV", 1_000_580_001, None, "NV_push_constant_bank", "pushConstantBank"),
    ("RawAccessChainsFeaturesNV", 1_000_555_000, None, "NV_raw_access_chains", "shaderRawAccessChains"),
    ("RayQueryFeaturesKHR", 1_000_348_013, None, "KHR_ray_query", "rayQuery"),
    ("RayTracingLinearSweptSpheresFeaturesNV", 1_000_429_008, None, "NV_ray_tracing_linear_swept_spheres", "spheres linearSweptSpheres"),
    ("RayTracingMaintenance1FeaturesKHR", 1_000_386_000, None, "KHR_ray_tracing_maintenance1",
        "rayTracingMaintenance1 rayTracingPipelineTraceRaysIndirect2"),
    ("RayTracingMotionBlurFeaturesNV", 1_000_327_001, None, "NV_ray_tracing_motion_blur",
        "rayTracingMotionBlur rayTracingMotionBlurPipelineTraceRaysIndirect"),
    ("RayTracingPipelineFeaturesKHR", 1_000_347_000, None, "KHR_ray_tracing_pipeline",
        "rayTracingPipeline rayTracingPipelineShaderGroupHandleCaptureReplay rayTracingPipelineShaderGroupHandleCaptureReplayMixed \
         rayTracingPipelineTraceRaysIndirect rayTraversalPrimitiveCulling"),
    ("RayTracingPositionFetchFeaturesKHR", 1_000_481_000, None, "KHR_ray_tracing_position_fetch", "rayTracingPositionFetch"),
    ("ScalarBlockLayoutFeatures", 1_000_221_000, Some(2), "EXT_scalar_block_layout", "scalarBlockLayout"),
    ("Shader64BitIndexingFeaturesEXT", 1_000_627_000, None, "EXT_shader_64bit_indexing", "shader64BitIndexing"),
    ("ShaderAtomicFloat16VectorFeaturesNV", 1_000_563_000, None, "NV_shader_atomic_float16_vector", "shaderFloat16VectorAtomics"),
    ("ShaderAtomicFloat2FeaturesEXT", 1_000_273_000, None, "EXT_shader_atomic_float2",
        "shaderBufferFloat16Atomics shaderBufferFloat16AtomicAdd shaderBufferFloat16AtomicMinMax shaderBufferFloat32AtomicMinMax \
         shaderBufferFloat64AtomicMinMax shaderSharedFloat16Atomics shaderSharedFloat16AtomicAdd shaderSharedFloat16AtomicMinMax \
         shaderSharedFloat32AtomicMinMax shaderSharedFloat64AtomicMinMax shaderImageFloat32AtomicMinMax sparseImageFloat32AtomicMinMax"),
    ("ShaderAtomicFloatFeaturesEXT", 1_000_260_000, None, "EXT_shader_atomic_float",
        "shaderBufferFloat32Atomics shaderBufferFloat32AtomicAdd shaderBufferFloat64Atomics shaderBufferFloat64AtomicAdd \
         shaderSharedFloat32Atomics shaderSharedFloat32AtomicAdd shaderSharedFloat64Atomics shaderSharedFloat64AtomicAdd \
         shaderImageFloat32Atomics shaderImageFloat32AtomicAdd sparseImageFloat32Atomics sparseImageFloat32AtomicAdd"),
    ("ShaderAtomicInt64Features", 1_000_180_000, Some(2), "KHR_shader_atomic_int64", "shaderBufferInt64Atomics shaderSharedInt64Atomics"),
    ("ShaderBfloat16FeaturesKHR", 1_000_141_000, None, "KHR_shader_bfloat16",
        "shaderBFloat16Type shaderBFloat16DotProduct shaderBFloat16CooperativeMatrix"),
    ("ShaderClockFeaturesKHR", 1_000_181_000, None, "KHR_shader_clock", "shaderSubgroupClock shaderDeviceClock"),
    ("ShaderCoreBuiltinsFeaturesARM", 1_000_497_000, None, "ARM_shader_core_builtins", "shaderCoreBuiltins"),
    ("ShaderDemoteToHelperInvocationFeatures", 1_000_276_000, Some(3), "EXT_shader_demote_to_helper_invocation", "shaderDemoteToHelperInvocation"),
    ("ShaderDrawParametersFeatures", 1_000_063_000, Some(1), "", "shaderDrawParameters"),
    ("ShaderEnqueueFeaturesAMDX", 1_000_134_000, None, "AMDX_shader_enqueue", "shaderEnqueue shaderMeshEnqueue"),
    ("ShaderExpectAssumeFeatures", 1_000_544_000, Some(4), "KHR_shader_expect_assume", "shaderExpectAssume"),
    ("ShaderFloat16Int8Features", 1_000_082_000, Some(2), "KHR_shader_float16_int8", "shaderFloat16 shaderInt8"),
    ("ShaderFloat8FeaturesEXT", 1_000_567_000, None, "EXT_shader_float8", "shaderFloat8 shaderFloat8CooperativeMatrix"),
    ("ShaderFloatControls2Features", 1_000_528_000, Some(4), "KHR_shader_float_controls2", "shaderFloatControls2"),
    ("ShaderFmaFeaturesKHR", 1_000_579_000, None, "KHR_shader_fma", "shaderFmaFloat16 shaderFmaFloat32 shaderFmaFloat64"),
    ("ShaderImageAtomicInt64FeaturesEXT", 1_000_234_000, None, "EXT_shader_image_atomic_int64", "shaderImageInt64Atomics sparseImageInt64Atomics"),
    ("ShaderImageFootprintFeaturesNV", 1_000_204_000, None, "NV_shader_image_footprint", "imageFootprint"),
    ("ShaderIntegerDotProductFeatures", 1_000_280_000, Some(3), "KHR_shader_integer_dot_product", "shaderIntegerDotProduct"),
    ("ShaderIntegerFunctions2FeaturesINTEL", 1_000_209_000, None, "INTEL_shader_integer_functions2", "shaderIntegerFunctions2"),
    ("ShaderLongVectorFeaturesEXT", 1_000_635_000, None, "EXT_shader_long_vector", "longVector"),
    ("ShaderQuadControlFeaturesKHR", 1_000_235_000, None, "KHR_shader_quad_control", "shaderQuadControl"),
    ("ShaderReplicatedCompositesFeaturesEXT", 1_000_564_000, None, "EXT_shader_replicated_composites", "shaderReplicatedComposites"),
    ("ShaderSMBuiltinsFeaturesNV", 1_000_154_000, None, "NV_shader_sm_builtins", "shaderSMBuiltins"),
    ("ShaderSubgroupExtendedTypesFeatures", 1_000_175_000, Some(2), "KHR_shader_subgroup_extended_types", "shaderSubgroupExtendedTypes"),
    ("ShaderSubgroupPartitionedFeaturesEXT", 1_000_662_000, None, "EXT_shader_subgroup_partitioned", "shaderSubgroupPartitioned"),
    ("ShaderSubgroupRotateFeatures", 1_000_416_000, Some(4), "KHR_shader_subgroup_rotate", "shaderSubgroupRotate shaderSubgroupRotateClustered"),
    ("ShaderTileImageFeaturesEXT", 1_000_395_000, None, "EXT_shader_tile_image",
        "shaderTileImageColorReadAccess shaderTileImageDepthReadAccess shaderTileImageStencilReadAccess"),
    ("ShaderUntypedPointersFeaturesKHR", 1_000_387_000, None, "KHR_shader_untyped_pointers", "shaderUntypedPointers"),
    ("ShadingRateImageFeaturesNV", 1_000_164_001, None, "NV_shading_rate_image", "shadingRateImage shadingRateCoarseSampleOrder"),
    ("SubgroupProperties", 1_000_094_000, Some(1), "",
        "subgroupSize subgroupSupportedStages subgroupSupportedOperations subgroupQuadOperationsInAllStages"),
    ("TensorFeaturesARM", 1_000_460_009, None, "ARM_tensors",
        "tensorNonPacked shaderTensorAccess shaderStorageTensorArrayDynamicIndexing shaderStorageTensorArrayNonUniformIndexing \
         descriptorBindingStorageTensorUpdateAfterBind tensors"),
    ("TileShadingFeaturesQCOM", 1_000_309_000, None, "QCOM_tile_shading",
        "tileShading tileShadingFragmentStage tileShadingColorAttachments tileShadingDepthAttachments tileShadingStencilAttachments \
         tileShadingInputAttachments tileShadingSampledAttachments tileShadingPerTileDraw tileShadingPerTileDispatch \
         tileShadingDispatchTile tileShadingApron tileShadingAnisotropicApron tileShadingAtomicOps tileShadingImageProcessing"),
    ("TransformFeedbackFeaturesEXT", 1_000_028_000, None, "EXT_transform_feedback", "transformFeedback geometryStreams"),
    ("UniformBufferStandardLayoutFeatures", 1_000_253_000, Some(2), "KHR_uniform_buffer_standard_layout", "uniformBufferStandardLayout"),
    ("VariablePointersFeatures", 1_000_120_000, Some(1), "KHR_variable_pointers", "variablePointersStorageBuffer variablePointers"),
    ("Vulkan11Features", 49, Some(2), "",
        "storageBuffer16BitAccess uniformAndStorageBuffer16BitAccess storagePushConstant16 storageInputOutput16 multiview \
         multiviewGeometryShader multiviewTessellationShader variablePointersStorageBuffer variablePointers protectedMemory \
         samplerYcbcrConversion shaderDrawParameters"),
    ("Vulkan12Features", 51, Some(2), "",
        "samplerMirrorClampToEdge drawIndirectCount storageBuffer8BitAccess uniformAndStorageBuffer8BitAccess storagePushConstant8 \
         shaderBufferInt64Atomics shaderSharedInt64Atomics shaderFloat16 shaderInt8 descriptorIndexing \
         shaderInputAttachmentArrayDynamicIndexing shaderUniformTexelBufferArrayDynamicIndexing \
         shaderStorageTexelBufferArrayDynamicIndexing shaderUniformBufferArrayNonUniformIndexing shaderSampledImageArrayNonUniformIndexing \
         shaderStorageBufferArrayNonUniformIndexing shaderStorageImageArrayNonUniformIndexing shaderInputAttachmentArrayNonUniformIndexing \
         shaderUniformTexelBufferArrayNonUniformIndexing shaderStorageTexelBufferArrayNonUniformIndexing \
         descriptorBindingUniformBufferUpdateAfterBind descriptorBindingSampledImageUpdateAfterBind \
         descriptorBindingStorageImageUpdateAfterBind descriptorBindingStorageBufferUpdateAfterBind \
         descriptorBindingUniformTexelBufferUpdateAfterBind descriptorBindingStorageTexelBufferUpdateAfterBind \
         descriptorBindingUpdateUnusedWhilePending descriptorBindingPartiallyBound descriptorBindingVariableDescriptorCount \
         runtimeDescriptorArray samplerFilterMinmax scalarBlockLayout imagelessFramebuffer uniformBufferStandardLayout \
         shaderSubgroupExtendedTypes separateDepthStencilLayouts hostQueryReset timelineSemaphore bufferDeviceAddress \
         bufferDeviceAddressCaptureReplay bufferDeviceAddressMultiDevice vulkanMemoryModel vulkanMemoryModelDeviceScope \
         vulkanMemoryModelAvailabilityVisibilityChains shaderOutputViewportIndex shaderOutputLayer subgroupBroadcastDynamicId"),
    ("Vulkan13Features", 53, Some(3), "",
        "robustImageAccess inlineUniformBlock descriptorBindingInlineUniformBlockUpdateAfterBind pipelineCreationCacheControl privateData \
         shaderDemoteToHelperInvocation shaderTerminateInvocation subgroupSizeControl computeFullSubgroups synchronization2 \
         textureCompressionASTC_HDR shaderZeroInitializeWorkgroupMemory dynamicRendering shaderIntegerDotProduct maintenance4"),
    ("Vulkan14Features", 55, Some(4), "",
        "globalPriorityQuery shaderSubgroupRotate shaderSubgroupRotateClustered shaderFloatControls2 shaderExpectAssume rectangularLines \
         bresenhamLines smoothLines stippledRectangularLines stippledBresenhamLines stippledSmoothLines vertexAttributeInstanceRateDivisor \
         vertexAttributeInstanceRateZeroDivisor indexTypeUint8 dynamicRenderingLocalRead maintenance5 maintenance6 pipelineProtectedAccess \
         pipelineRobustness hostImageCopy pushDescriptor"),
    ("VulkanMemoryModelFeatures", 1_000_211_000, Some(2), "KHR_vulkan_memory_model",
        "vulkanMemoryModel vulkanMemoryModelDeviceScope vulkanMemoryModelAvailabilityVisibilityChains"),
    ("WorkgroupMemoryExplicitLayoutFeaturesKHR", 1_000_336_000, None, "KHR_workgroup_memory_explicit_layout",
        "workgroupMemoryExplicitLayout workgroupMemoryExplicitLayoutScalarBlockLayout workgroupMemoryExplicitLayout8BitAccess \
         workgroupMemoryExplicitLayout16BitAccess"),
    ("ZeroInitializeWorkgroupMemoryFeatures", 1_000_325_000, Some(3), "KHR_zero_initialize_workgroup_memory", "shaderZeroInitializeWorkgroupMemory"),
];
