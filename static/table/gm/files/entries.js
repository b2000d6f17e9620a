export const FileEntries = () => null;
export const MapButton = () => null;
