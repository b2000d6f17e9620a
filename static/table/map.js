export const MapPicture = () => null;
