// What any program pays to start under tsx.
export {};
