import { NONE } from "../layout";
import { StructArray, viewFields } from "../memory/struct-array";

@unmanaged
class Links {
  /** `NONE` in the last item. */
  next: i32;
  /** The last item, in the first item. */
  previous: i32;
}

/**
 * Doubly linked lists, threaded through two adjacent fields of an array of structs. Items are
 * indices, so the lists are relocatable. A list is its first item, or `NONE`; each operation takes
 * that and returns its new value, in O(1).
 */
@unmanaged
export class ListPool<Item> {
  /** `byteOffset` is that of the field for the next item. The field for the previous one follows. */
  @inline
  static fromFields<Item>(items: StructArray<Item>, byteOffset: usize): ListPool<Item> {
    return viewFields<StructArray<Item>, ListPool<Item>>(items, byteOffset);
  }

  append(first: i32, item: i32): i32 {
    const links = this.getLinks(item);
    links.next = NONE;
    if (first == NONE) return (links.previous = item);
    const last = this.getLinks(first).previous;
    links.previous = last;
    this.getLinks(last).next = item;
    this.getLinks(first).previous = item;
    return first;
  }

  prepend(first: i32, item: i32): i32 {
    const links = this.getLinks(item);
    links.next = first;
    if (first == NONE) return (links.previous = item);
    links.previous = this.getLinks(first).previous;
    return (this.getLinks(first).previous = item);
  }

  remove(first: i32, item: i32): i32 {
    const next = this.getLinks(item).next;
    const previous = this.getLinks(item).previous;
    this.getLinks(select(first, next, next == NONE)).previous = previous;
    if (item == first) return next;
    this.getLinks(previous).next = next;
    return first;
  }

  @inline
  private getLinks(item: i32): Links {
    return changetype<Links>(changetype<StructArray<Item>>(this).get(item));
  }
}
