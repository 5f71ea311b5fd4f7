import { Document, type Material, type Node, NodeIO } from '@gltf-transform/core';
import type { AnimationClip, Mesh, MeshStandardMaterial, Object3D, SkinnedMesh, TypedArray } from 'three';

/** Writes plain coloured meshes, at most one skeleton, and clips that turn or move nodes by name. */
export function glbOf(root: Object3D, clips: AnimationClip[]): Promise<Uint8Array> {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type: 'SCALAR' | 'VEC2' | 'VEC3' | 'VEC4' | 'MAT4', array: TypedArray) =>
    document
      .createAccessor()
      .setType(type)
      .setArray(array as Float32Array<ArrayBuffer>)
      .setBuffer(buffer);
  const materials = new Map<string, Material>();
  const meshes = new Map<unknown, ReturnType<Document['createMesh']>>();
  const nodes = new Map<string, Node>();

  const meshOf = ({ name, geometry, material }: Mesh) => {
    const { color } = material as MeshStandardMaterial;
    const hex = color.getHexString();
    const paint = materials.get(hex) ?? document.createMaterial(hex).setBaseColorFactor([color.r, color.g, color.b, 1]);
    materials.set(hex, paint.setMetallicFactor(0).setRoughnessFactor(0.5));
    const { position, normal, uv } = geometry.attributes;
    const primitive = document
      .createPrimitive()
      .setMaterial(paint)
      .setAttribute('POSITION', accessor('VEC3', position.array))
      .setAttribute('NORMAL', accessor('VEC3', normal.array))
      .setAttribute('TEXCOORD_0', uv ? accessor('VEC2', uv.array) : null)
      .setIndices(geometry.index && accessor('SCALAR', geometry.index.array));
    const { skinIndex, skinWeight } = geometry.attributes;
    if (skinIndex) {
      primitive.setAttribute('JOINTS_0', accessor('VEC4', skinIndex.array));
      primitive.setAttribute('WEIGHTS_0', accessor('VEC4', skinWeight.array));
    }
    return document.createMesh(name).addPrimitive(primitive);
  };
  const nodeOf = (object: Object3D): Node => {
    const node = document.createNode(object.name).setTranslation(object.position.toArray());
    node.setRotation(object.quaternion.toArray());
    const mesh = object as Mesh;
    if (mesh.isMesh) {
      const shared = meshes.get(mesh.geometry) ?? meshOf(mesh);
      meshes.set(mesh.geometry, shared);
      node.setMesh(shared);
    }
    for (const child of object.children) node.addChild(nodeOf(child));
    nodes.set(object.name, node);
    return node;
  };
  document.getRoot().setDefaultScene(document.createScene().addChild(nodeOf(root)));

  const skinned = root.getObjectsByProperty('isSkinnedMesh', true) as SkinnedMesh[];
  if (skinned.length > 0) {
    const { bones, boneInverses } = skinned[0].skeleton;
    const inverses = new Float32Array(boneInverses.flatMap(({ elements }) => elements));
    const skin = document.createSkin().setInverseBindMatrices(accessor('MAT4', inverses));
    for (const { name } of bones) skin.addJoint(nodes.get(name) as Node);
    for (const { name } of skinned) nodes.get(name)?.setSkin(skin);
  }

  for (const clip of clips) {
    const animation = document.createAnimation(clip.name);
    for (const { name, times, values } of clip.tracks) {
      const turns = name.endsWith('.quaternion');
      const sampler = document
        .createAnimationSampler()
        .setInput(accessor('SCALAR', times))
        .setOutput(accessor(turns ? 'VEC4' : 'VEC3', values));
      const channel = document
        .createAnimationChannel()
        .setTargetPath(turns ? 'rotation' : 'translation')
        .setSampler(sampler);
      animation.addSampler(sampler).addChannel(channel.setTargetNode(nodes.get(name.split('.')[0]) ?? null));
    }
  }
  return new NodeIO().writeBinary(document);
}
