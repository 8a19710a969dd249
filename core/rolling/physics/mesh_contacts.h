// The contacts of a sphere with a mesh, exactly as Bullet's btConvexConcaveCollisionAlgorithm finds them.
// That one walks the mesh's tree in every frame, and makes and frees an algorithm for each triangle.
#pragma once

class btCollisionDispatcher;

namespace tiltlab::rolling {

/// The bytes that the dispatcher's pool of algorithms must have for each.
int meshContactsSize();
void useQuickMeshContacts(btCollisionDispatcher& dispatcher);

} // namespace tiltlab::rolling
