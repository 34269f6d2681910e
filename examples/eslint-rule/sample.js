/* global useTheme, useAvatar, useTitle */

export function Profile({ user, friends }) {
  if (!friends) throw new Error("Profile needs a list of friends.");
  const theme = useTheme(); // Valid: the only path that skips it throws.

  const avatars = [];
  for (const friend of friends) avatars.push(useAvatar(friend));

  if (!user) return null;
  return { theme, avatars, title: useTitle(user) };
}
